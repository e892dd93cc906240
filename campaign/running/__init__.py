"""A run: from a campaign and its data to outputs, submissions and tables."""
