"""Translation rules, extracted on demand from an indexed corpus."""
