"""One file per network, each with its NETWORK."""
