"""Combining the translations of several systems."""
