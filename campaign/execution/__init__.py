"""Naming, storing and running steps."""
