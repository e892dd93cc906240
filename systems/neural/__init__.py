"""Small neural models, trained on the parallel text, that rescore n-best lists."""
