"""Finding the corpora and sets of a task, and making the open sample."""
