"""Predict ratings from who trusts and who distrusts whom."""
