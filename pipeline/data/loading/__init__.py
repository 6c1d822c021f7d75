"""The load stage: users' tables become the stored ratings and edges."""

from .edges import edges_before, keyed_test_edges
from .inputs import record_files
from .loader import load
from .options import SHAPES, LoadOptions
from .ratings import keyed_test_ratings
from .summary import LoadSummary
