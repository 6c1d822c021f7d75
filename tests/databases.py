"""A quicker start for the many databases that tests make in memory."""

import re
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

from trustrec.db import migrate


@cache
def _bare_script():
    """A load of items reads the comments of the view `items`, so those stay."""
    comment = r"(?m)^comment on (?!(view|column) items\b)([^';]|'[^']*')*;"
    return re.sub(comment, "", migrate._script_for_a_new_database())


@contextmanager
def without_comments():
    """A database that is made meanwhile lacks the comments on its views, which are nearly half of the schema's cost."""
    script = _bare_script()
    with patch.object(migrate, "_script_for_a_new_database", lambda: script):
        yield
