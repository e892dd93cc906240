"""Models in the files of the Moses toolkit."""
