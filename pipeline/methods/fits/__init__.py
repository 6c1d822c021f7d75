"""Fits that outlast a call: those stored in the database, and those cached for serving."""
