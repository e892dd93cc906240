"""Restoring case: a CRF decides which words have capitals, and a lexicon gives their forms."""
