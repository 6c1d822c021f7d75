"""Why a prediction is what it is, and how one user reaches another."""
