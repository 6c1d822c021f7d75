"""Sign prediction: whether an edge from one user to another is trust or distrust."""
