"""Translation systems: text in, text out."""
