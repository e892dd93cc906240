"""Kinds of system whose translations are made by something else."""
