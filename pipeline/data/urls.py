"""Tells the URL of a user's own database from the name of a file, without loading SQLAlchemy."""

import os
import re

from ..core import TrustrecError

URL = re.compile(r"[\w+]+://")
URL_EXAMPLE = "postgresql://user:password@host/database"


def url_in(name: str) -> str | None:
    """The name itself if it is a URL, or for `env:NAME` the URL in that variable."""
    if not name.startswith("env:"):
        return name if URL.match(name) else None
    variable = name.removeprefix("env:")
    if not re.fullmatch(r"[\w.-]+", variable):
        raise TrustrecError("env: takes the name of a variable, not its value. Write it as env:SHOP_URL.")
    if not (url := os.environ.get(variable, "").strip()):
        raise TrustrecError(f"The environment variable {variable} is not set. Set it to a database URL.")
    if not URL.match(url):
        raise TrustrecError(f"{variable} holds no URL. Write it as {URL_EXAMPLE}.")
    return url


def may_hold_password(name: object) -> bool:
    """Whether it could be a mistyped URL or another kind of connection string. No message may repeat such a name."""
    return bool(re.search(r"(?is):.*@|(password|pwd)\s*=|^jdbc:", str(name)))
