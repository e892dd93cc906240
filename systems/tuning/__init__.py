"""Choosing feature weights on a dev set."""
