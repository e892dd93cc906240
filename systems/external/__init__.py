"""Kinds of system that are one module each. The module's name is the kind's."""
