"""The built-in statistical systems: their settings, their steps and their translators."""
