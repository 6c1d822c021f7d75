"""The errors that users see."""

from collections.abc import Iterable
from difflib import get_close_matches

from .terms import option


class TrustrecError(Exception):
    """Something the user can put right. The message names the cause and the fix."""


class UnknownUserError(TrustrecError, LookupError):
    """The user has no rating and no edge in the current data."""


class UnknownItemError(TrustrecError, LookupError):
    """The item has no rating in the current data."""


class LockedError(TrustrecError):
    """Another program holds the database. The same call may succeed later."""


def unknown(kind: str, name: str, choices: Iterable[str]) -> TrustrecError:
    """The error for a name that is not among the choices, with the nearest one."""
    names = list(choices)
    nearest = get_close_matches(name, names, n=1)
    hint = f"Did you mean '{nearest[0]}'? " if nearest else ""
    return TrustrecError(f"Unknown {kind} '{name}'. {hint}Choose from: {', '.join(names)}.")


def first_line(error: object) -> str:
    """Libraries put the cause first, and then the statement or the stack."""
    return str(error).partition("\n")[0]


def refuse_options(reason: str, **options: object) -> None:
    """An option that would have no effect is a mistake."""
    for name, value in options.items():
        if value is not None and value is not False:
            raise TrustrecError(f"{reason}, so {option(name)} does not apply. Leave it out.")
