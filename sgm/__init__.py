"""Campaign files: test sets, corpora and submissions."""

from sgm.errors import InputError

__all__ = ["InputError"]
