"""Writes rows to files, or to a table in the user's own database."""
