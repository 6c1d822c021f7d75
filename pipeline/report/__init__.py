"""What the stored runs show."""
