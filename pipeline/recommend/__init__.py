"""Lists and predictions for use, and the measuring of lists."""
