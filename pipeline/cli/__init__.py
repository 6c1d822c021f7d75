"""The `trustrec` command. Each subcommand has a file of its name."""

from .program import app, main

__all__ = ["app", "main"]
