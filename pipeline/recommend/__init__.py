"""Lists and predictions for use, from all the loaded ratings."""
