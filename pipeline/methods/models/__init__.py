"""One file per fitted model, each with its METHOD."""
