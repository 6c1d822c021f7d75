"""What was made elsewhere, scored like any method."""
