"""Errors, settings and progress, which every other layer uses."""
