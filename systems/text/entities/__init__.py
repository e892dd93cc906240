"""Numbers, dates, times, addresses and code: found by rule, and translated by rule."""
