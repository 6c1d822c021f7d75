"""Scores methods on hidden ratings, and stores the runs."""
