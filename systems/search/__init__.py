"""The phrase and chart decoders, and the hypergraph that both of them write."""
