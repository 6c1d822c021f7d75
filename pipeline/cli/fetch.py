"""The command `fetch`."""

from typing import Annotated

from typer import Argument, Option


def fetch(
    name: Annotated[str, Argument(help="filmtrust, epinions, epinions-signed or bitcoin-otc.")],
    folder: Annotated[str, Option(envvar="TRUSTREC_DATA", help="Each set gets a folder in this one.")] = "data",
    mirror: Annotated[str | None, Option(help="Another address that has the same downloads.", metavar="URL")] = None,
) -> None:
    """Download a public data set, check it, and print its citation.

    \b
    trustrec fetch filmtrust
    trustrec fetch epinions --folder ~/datasets
    """
    from ..data.fetch import fetch

    print(fetch(name, folder, mirror))
