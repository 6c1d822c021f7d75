"""Other libraries doing the product's work, each set up to be as fast as it goes.

A peer's seconds leave out imports, reading files and building the library's own graph or data set, which are
the counterpart of `trustrec load`. They cover propagating, or fitting and predicting.
"""
