"""The domain-adaptive Chinese segmenter: several voices, fused in a lattice."""
