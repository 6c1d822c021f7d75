"""Predictors: each is one SQL file with a header and one expression, in sql/methods/predictors or a user's folder."""
