"""The command forget."""

from typing import TYPE_CHECKING

from click import Argument

from ..core.formats import Format, show
from .options import FORMAT, project_command

if TYPE_CHECKING:
    from .terminal import Terminal


@project_command(Argument(["user"], help="The user's id."), FORMAT)
def forget(project: "Terminal", user: str, format: Format) -> None:
    """Erase a user, down to the file's bytes.

    It writes the file anew, and cannot be undone. Your own tables stay, and it says if one still holds the id.

    \b
    trustrec forget ann
    """
    show(project.forget(user), format)
