"""What a method needs to know about a pair of user and item."""
