"""From users' files to stored ratings and edges, and back to files."""
