"""Campaign files: their keys, and the systems and studies that they define."""
