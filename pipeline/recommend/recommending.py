"""Serves lists from all the loaded ratings. It only reads the database."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace

from ..core.console import note
from ..db.templates import Query, sql
from ..evidence.scoring import Workspace
from ..methods.catalogue import Method
from ..methods.lister import Lister, Wish
from ..methods.listers import Listers
from ..methods.ranking import RANKERS
from ..networks.building import obtain_networks
from .filters import Items, read_filter


@contextmanager
def recommendations(
    workspace: Workspace,
    listers: Listers,
    method: Method,
    user_key: int | None,
    n: int,
    candidates: "Items | None",
    exclude: "Items | None",
) -> Iterator[Query]:
    """Yields the query of one user's list or, without a key, of everybody's."""
    (lister,) = listers.get(workspace, [method])
    engine = lister.engine
    with engine.stage():
        wish = Wish(
            n,
            read_filter(engine, "--candidates", candidates, "list_candidates"),
            read_filter(engine, "--exclude", exclude, "list_excluded"),
        )
        users = "recommend/present" if user_key is None else "recommend/one_user"
        engine.define("served_users", sql(users, kind="user", key=user_key))
        workspace = with_networks(workspace, [method.network] if method.network else [], "served_users")
        lister.define_lists(workspace, "served_users", wish)
        _say_what_is_missing(lister, wish, everyone=user_key is None)
        yield sql("recommend/lists", everyone=user_key is None, ranker=method.base in RANKERS)


def with_networks(workspace: Workspace, names: Collection[str], users: str) -> Workspace:
    """A network that is not stored is searched from these users alone."""
    networks = obtain_networks(workspace.engine, names, workspace.networks.settings, sources=users)
    return replace(workspace, networks=networks)


def _say_what_is_missing(lister: Lister, wish: Wish, *, everyone: bool) -> None:
    found, method = lister.engine.record(sql("recommend/outcome")), lister.method
    is_ranker = method.base in RANKERS
    allowed = " that the filters allow" if wish.candidates or wish.excluded else ""
    hint = "" if is_ranker else " The default ranker needs less: leave out --method."
    if everyone:
        if missing := found["users"] - found["listed"]:
            note(f"{missing:,} of {found['users']:,} users get no list: no unrated item{allowed} has a score.{hint}")
    elif not found["ratings"] and is_ranker:
        trusted = "those they trust, where `basis` says so, and on " if method.network else ""
        note(f"This user has no ratings, so the list rests on {trusted}popularity.")
    elif found["rows"] < wish.n:
        cause = "" if found["ratings"] else "This user has no ratings. "
        note(f"{cause}{method.name} has a score for {found['rows']:,} of the unrated items{allowed}.{hint}")
