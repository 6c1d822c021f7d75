"""The kinds of table that users bring, and the words that they use in them."""

import re
import unicodedata
from dataclasses import dataclass, field, replace

TRUST_WORDS = (
    *("trust", "trusts", "trusted", "follow", "follows", "followed", "following"),
    *("friend", "friends", "ally", "positive", "+"),
)
DISTRUST_WORDS = (
    *("distrust", "distrusts", "distrusted", "mistrust", "block", "blocks", "blocked", "blocking"),
    *("foe", "foes", "enemy", "negative"),
)
# How exports spell "no value", in lower case.
MISSING = ("", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "\\n")


def plain_name(name: str) -> str:
    """`User ID`, `user_id` and `userId` all become `userid`."""
    return re.sub(r"\(.*\)|[\W_]", "", unicodedata.normalize("NFKC", name).lower())


@dataclass(frozen=True)
class Role:
    """A column that the product needs."""

    field: str  # its name in the scratch relation
    word: str  # its name in options and messages
    names: str  # its usual names in a header
    weak_names: str = ""  # those that count only where no column has a usual one
    optional: bool = False

    @property
    def is_id(self) -> bool:
        return self.field.endswith("_id")

    def rank(self, name: str) -> int | None:
        """How well a column's name fits, from 0 for the best."""
        plain = plain_name(name)
        endings = ("id", "", "userid", "user", "nodeid", "node", "key", "name") if self.is_id else ("",)
        for tier, names in enumerate((self.names.split(), self.weak_names.split())):
            for place, ending in enumerate(endings):
                if plain.endswith(ending) and plain.removesuffix(ending) in names:
                    return tier * len(endings) + place
        return None


@dataclass(frozen=True)
class Shape:
    noun: str
    roles: tuple[Role, ...]
    # Of an edge without a weight. Only shapes of edges have one.
    sign: int = 0
    value_may_be_missing: bool = False
    ignores_extra_columns: bool = False
    # Names that betray another kind of table, with what to say about them.
    foreign: dict[str, Role] = field(default_factory=dict)

    @property
    def required(self) -> list[Role]:
        return [role for role in self.roles if not role.optional]

    @property
    def example_header(self) -> str:
        return ",".join(role.word for role in self.roles if role.field != "time")


_PEOPLE = "user member customer account profile u"
_GOODS = "item product movie film book artist song track article business game anime asin isbn sku"
_TRUSTING = "truster trustor follower followedby trustedby"
_TRUSTED = "trustee trusted followed followee following follows trusts friend"
_DISTRUSTING = "blocker blockedby distruster distrustor distrustedby muter"
_DISTRUSTED = "blocked blockee blocks distrusted distrustee distrusts foe enemy muted"

USER = Role("user_id", "user", f"{_PEOPLE} rater reviewer", "person client reader visitor author")
ITEM = Role("item_id", "item", f"{_GOODS} i", "object content review post title recipe place hotel parentasin")
RATING = Role("value", "rating", "rating ratings stars overall", "score value grade vote rate star r")
PREDICTION = Role(
    "value",
    "prediction",
    "prediction predicted predictedrating pred est estimate estimated yhat",
    "score rating value",
)
SOURCE = Role(
    "source_id",
    "source",
    f"source src from rater my user1 node1 usera {_TRUSTING} {_DISTRUSTING}",
    _PEOPLE,
)
TARGET = Role(
    "target_id",
    "target",
    f"target dst dest destination tgt to ratee other user2 node2 userb {_TRUSTED} {_DISTRUSTED}",
    _PEOPLE,
)
WEIGHT = Role(
    "value",
    "weight",
    "weight sign trust trustvalue trustscore trustlevel strength polarity relation relationship",
    "value rating score type kind label edgetype relationtype action",
    optional=True,
)
TIME = Role(
    "time",
    "time",
    "time timestamp date datetime ts unixtime ratedat statedat unixreviewtime",
    "created createdat createdon creation creationdate datecreated updated updatedat modified modifiedat "
    "since when day ratingdate reviewdate reviewtime followedat blockedat",
    optional=True,
)


def _sign(names: str) -> Role:
    return Role("other_id", "", names)


_EDGES = {"edges, not ratings": _sign(f"{_TRUSTING} {_DISTRUSTING} trustee followed followee blocked target")}
_RATINGS = {"ratings, not edges": _sign(_GOODS)}

RATINGS = Shape("ratings", (USER, ITEM, RATING, TIME), foreign=_EDGES)
COUNT = Role("value", "count", "count counts weight plays playcount clicks views events quantity", optional=True)
EVENTS = Shape("events", (USER, ITEM, COUNT, TIME), foreign=_EDGES)
FILTER = Shape("items", (ITEM, replace(USER, weak_names="", optional=True)), ignores_extra_columns=True)
PREDICTIONS = Shape("predictions", (USER, ITEM, PREDICTION), value_may_be_missing=True)
PAIRS = Shape("pairs", (USER, ITEM), ignores_extra_columns=True)
ITEMS = Shape("items", (ITEM,), ignores_extra_columns=True)
TRUST = Shape(
    "edges",
    (SOURCE, TARGET, WEIGHT, TIME),
    sign=1,
    foreign={"distrust: pass it as --distrust": _sign(f"{_DISTRUSTING} {_DISTRUSTED}"), **_RATINGS},
)
DISTRUST = Shape(
    "edges",
    (SOURCE, TARGET, WEIGHT, TIME),
    sign=-1,
    foreign={"trust: pass it as --trust": _sign(f"{_TRUSTING} {_TRUSTED}"), **_RATINGS},
)
