"""The kinds of table that users bring, and the words that they use in them."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

# ruff: noqa: SIM905 (words read better as text)
TRUST_WORDS = "trust trusts trusted follow follows followed following friend friends ally positive +".split()
DISTRUST_WORDS = "distrust distrusts distrusted mistrust block blocks blocked blocking foe foes enemy negative".split()
DISTRUST_WORDS += ["mute", "muted"]
FLAGS = {"true": 1, "t": 1, "yes": 1, "y": 1, "false": 0, "f": 0, "no": 0, "n": 0}
MISSING = ("", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "\\n")
NUMBER = re.compile(r"[-+−]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
_ID_ENDINGS = ("id", "", "userid", "user", "accountid", "nodeid", "node", "key", "name")
# With one of these, a name such as `rating_count` or `average_score` is about ratings, and holds none.
_ABOUT = set("id at date time timestamp count num number n total average avg mean max min std rank text".split())
_ABOUT |= set("year since up in revoked deleted removed expired error".split())


def words(name: str) -> list[str]:
    """`User ID`, `user_id`, `userId` and RecBole's `user_id:token` are all user and id."""
    bare = re.sub(r"\(.*\)|:(token|float)(_seq)?$", "", unicodedata.normalize("NFKC", name))
    return re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", bare).lower())


def plain_name(name: str) -> str:
    return "".join(words(name))


def is_value(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell)) or cell.lower() in TRUST_WORDS + DISTRUST_WORDS


@dataclass(frozen=True)
class Role:
    """A column that the product needs."""

    field: str  # its name in the relation
    word: str  # its name in options and messages
    names: str  # its usual names in a header
    weak_names: str = ""  # those that count only where no column has a usual one
    inner_words: str = ""  # words that count inside a longer name, as in `Book-Rating`
    optional: bool = False

    @property
    def is_id(self) -> bool:
        return self.field.endswith("_id")

    @property
    def type(self) -> str:
        return "varchar" if self.is_id else {"time": "timestamp", "fold": "integer"}.get(self.field, "double")

    def rank(self, name: str) -> int | None:
        """How well a column's name fits, from 0 for the best."""
        plain, parts = plain_name(name), set(words(name))
        endings = _ID_ENDINGS if self.is_id else ("",)
        usual, weak = (
            [plain.endswith(end) and plain.removesuffix(end) in names.split() for end in endings]
            for names in (self.names, self.weak_names)
        )
        fits = [*usual, *weak, bool(parts & set(self.inner_words.split())) and not parts & _ABOUT]
        return fits.index(True) if any(fits) else None


def by_name(names: list[str], roles: Sequence[Role]) -> dict[Role, int]:
    """The index of each role's best-named column."""
    ranks = {(role, n): rank for role in roles for n, name in enumerate(names) if (rank := role.rank(name)) is not None}
    found: dict[Role, int] = {}
    for role, index in sorted(ranks, key=ranks.__getitem__):
        if index not in found.values():
            found.setdefault(role, index)
    return found


@dataclass(frozen=True)
class Shape:
    noun: str
    roles: tuple[Role, ...]
    sign: int = 0  # of an edge without a weight. Only shapes of edges have one.
    foreign: dict[str, str] = field(default_factory=dict)  # names that betray another kind of table, by its option

    @property
    def ids(self) -> list[Role]:
        return [role for role in self.roles if role.is_id and not role.optional]

    @property
    def value(self) -> Role | None:
        return next((role for role in self.roles if role.field == "value"), None)

    @property
    def value_words(self) -> dict[str, int]:
        return dict.fromkeys(TRUST_WORDS, 1) | dict.fromkeys(DISTRUST_WORDS, -1) if self.sign else {}

    @property
    def is_data(self) -> bool:
        """Whether its rows become data. Other tables only point at stored ids, so a stray row does no harm."""
        return TIME in self.roles


_PEOPLE = "user member customer account profile u"
_VISITORS = "person client reader visitor viewer listener buyer"
_GOODS = "item product movie film book artist song track article business game anime asin isbn sku"
_TRUSTING = "truster trustor follower followedby trustedby"
_TRUSTED = "trustee trusted followed followee following follows trusts friend"
_DISTRUSTING = "blocker blockedby distruster distrustor distrustedby muter"
_DISTRUSTED = "blocked blockee blocks distrusted distrustee distrusts foe enemy muted"
_COUNTS = "count counts plays playcount clicks views listens events quantity"
_GUESSES = "prediction predictions predicted pred preds est estimate estimated hat"

USER = Role("user_id", "user", f"{_PEOPLE} rater reviewer", f"{_VISITORS} author")
ITEM = Role("item_id", "item", f"{_GOODS} i", "object content review post title recipe place hotel parentasin")
SOURCE = Role(
    "source_id",
    "source",
    f"source src from rater my user1 node1 usera sender requester subscriber fan {_TRUSTING} {_DISTRUSTING}",
    _PEOPLE,
)
TARGET = Role(
    "target_id",
    "target",
    f"target dst dest destination tgt to ratee other user2 node2 userb receiver addressee {_TRUSTED} {_DISTRUSTED}",
    _PEOPLE,
)
RATING = Role(
    "value", "rating", "rating ratings stars overall", "score value grade vote rate star r", "rating stars score grade"
)
WEIGHT = Role(
    "value",
    "weight",
    "weight sign trust trustvalue trustscore trustlevel strength polarity relation relationship",
    "value rating score type kind label edgetype relationtype action",
    "weight sign trust strength polarity",
    optional=True,
)
COUNT = Role("value", "count", f"weight {_COUNTS}", "playcount clickcount viewcount listencount", "plays clicks", True)
PREDICTION = Role("value", "prediction", f"{_GUESSES} predictedrating yhat ypred", inner_words=_GUESSES)
TIME = Role(
    "time",
    "time",
    "time timestamp date datetime ts unixtime ratedat statedat unixreviewtime",
    "created createdat createdon creation creationdate datecreated updated updatedat modified modifiedat since when "
    "day ratingdate reviewdate reviewtime followedat blockedat eventtime playedat clickedat viewedat likedat",
    optional=True,
)
TRUE_RATING = Role("rating", "true_rating", "truerating rating ytrue rui actual truth", optional=True)
FOLD = Role("fold", "fold", "fold", optional=True)
RANK = Role("rating", "rank", "rank ranking position place", optional=True)
SCORE = Role("value", "score", f"score scores {_GUESSES}", inner_words=f"score {_GUESSES}", optional=True)

_EDGES = {"trust": f"{_TRUSTING} trustee followed followee target", "distrust": f"{_DISTRUSTING} blocked"}
_EDGE_ROLES = (SOURCE, TARGET, WEIGHT, TIME)

RATINGS = Shape("ratings", (USER, ITEM, RATING, TIME), foreign=_EDGES)
EVENTS = Shape("events", (USER, ITEM, COUNT, TIME), foreign=_EDGES)
TRUST = Shape("edges", _EDGE_ROLES, 1, {"distrust": f"{_DISTRUSTING} {_DISTRUSTED}", "ratings": _GOODS})
DISTRUST = Shape("edges", _EDGE_ROLES, -1, {"trust": f"{_TRUSTING} {_TRUSTED}", "ratings": _GOODS})
PREDICTIONS = Shape("predictions", (USER, ITEM, PREDICTION, TRUE_RATING, FOLD))
LISTS = Shape("lists", (USER, ITEM, SCORE, RANK, FOLD))
PAIRS = Shape("pairs", (USER, ITEM))
USER_PAIRS = Shape("pairs", (SOURCE, TARGET), foreign={"ratings": _GOODS})
ITEMS = Shape("items", (Role("item_id", "item", f"{_GOODS} id", ITEM.weak_names),))
# An `author` beside an item is not whom the row is for, so here that is no name of the user.
FILTER = Shape("items", (Role("user_id", "user", USER.names, _VISITORS, optional=True), ITEM))
