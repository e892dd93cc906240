"""Scoring users' files: the work behind `campaign score` and `campaign compare`."""
