"""Everything that predicts ratings or lists items."""
