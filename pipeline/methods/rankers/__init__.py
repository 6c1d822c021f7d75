"""One file per ranker, each with its METHOD."""
