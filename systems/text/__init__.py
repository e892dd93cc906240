"""Raw text to tokens, and tokens back to ordinary text."""
