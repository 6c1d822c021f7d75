"""Networks worked by hand, from source A with linear decay."""

from typing import NamedTuple


class Example(NamedTuple):
    edges: dict
    network: str
    horizon: int
    conflicts: str
    weights: dict  # {target: weight}: all of A's rows
    dropped: dict  # {target: hops}: all of A's conflicts, in `signed`


def parse_edges(text):
    """Reads "A>B, A!C 0.5": `>` trusts and `!` distrusts, with weight 1 unless one is given."""
    edges = {}
    for edge in text.split(", "):
        source, sign, target = edge[:3]
        edges[source, target] = {">": 1, "!": -1}[sign] * float(edge[3:] or 1)
    return edges


NALLURI_FIGURE_3 = parse_edges("A!B, A>C, A>E, A>H, C>B, B>G, E!I, E!H")

WORKED_EXAMPLES = [
    Example(
        parse_edges("A>B, A>C, B>A, C>B, C>E, E>F"),
        "trust",
        3,
        "any",
        {"B": 1, "C": 1, "E": 2 / 3, "F": 1 / 3},
        {},
    ),
    Example(NALLURI_FIGURE_3, "signed", 2, "any", {"B": -1, "C": 1, "E": 1, "I": -1 / 2}, {"H": 1}),
    Example(NALLURI_FIGURE_3, "signed", 2, "nearest", {"B": -1, "C": 1, "E": 1, "I": -1 / 2, "H": 1}, {}),
    Example(parse_edges("A>B, A>C, B>D, C!D, D>E"), "signed", 3, "any", {"B": 1, "C": 1}, {"D": 2}),
    Example(
        parse_edges(
            "A>B 1, A>C 0.6, A>D 0.5, A!I 0.5, B>E 0.9, C>E 0.5, D>E 1, B>F 0.8, C!F 1, B>I 1, D>G 1, E>G 1, "
            "E>H 0.4, F>H 1"
        ),
        "moletrust",
        3,
        "any",
        {"B": 1, "C": 0.6, "D": 0.5, "E": 0.75, "F": 0.5, "H": 0.4},
        {},
    ),
    Example(
        parse_edges(
            "A>B 0.9, A>C 0.8, A>D 0.4, A!G 1, B>D 1, B>E 0.8, B>F 0.5, C>E 1, C>F 0.8, D>F 1, E>G 0.3, F>G 0.6"
        ),
        "tidaltrust",
        3,
        "any",
        {"B": 0.9, "C": 0.8, "D": 0.4, "E": 0.8, "F": 0.5, "G": 37 / 102},
        {},
    ),
]
