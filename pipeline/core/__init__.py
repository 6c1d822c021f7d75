"""Errors, settings and progress. The names here are those that nearly every module uses."""

from .console import note, note_counts, printable, progress
from .errors import TrustrecError, first_line, refuse_options, unknown
from .paths import File, Source, user_path
from .terms import call, option
