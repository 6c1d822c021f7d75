"""The predictors in sql/predictors and in the user's own folder, and the methods made from them."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from ..core.console import note
from ..core.errors import TrustrecError, unknown
from ..core.paths import user_path
from ..data.dataset import Dataset
from ..db.engine import Table
from ..db.templates import SQL_FOLDER, environment
from ..evidence.formulas import NETWORK_COLUMNS, RATER_SETS, Formula
from ..networks.building import check_network
from .models import MODELS

LINE_UP = {
    None: "top_rating user_mean item_mean cf",
    "direct": "trust_mean trust_cf trust_filtered_cf ensemble_cf distrust_filtered_cf reverse_cf",
    "trust": "trust_mean nearest_mean trust_cf trust_filtered_cf",
    "debugged": "trust_mean trust_cf",
    "signed": "trust_mean trust_cf net_trust_cf split_cf half_split_cf penalty_mean gap_mean",
}
NEEDS_DISTRUST = {"distrust_filtered_cf", "reverse_cf", "debugged", "signed"}
NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
HEADER_FIELDS = ("formula", "source", "weight", "raters")
_HEADER = re.compile(r"^[ \t]*--[ \t]*(\w+)[ \t]*:(.*)", re.MULTILINE)


class Predictor:
    """One file: a header, and one expression. A user's `own` is tried out at once."""

    def __init__(self, path: Path, *, own: bool = False) -> None:
        self.path, self.name = path, path.stem
        self.text = read_sql_file(path)
        header = self._header()
        self.formula, self.source = header.get("formula", ""), header.get("source", path.name)
        self.weight: str | None = header.get("weight")  # of one rater
        self.raters = " ".join(header.get("raters", "all").lower().split())
        self._rendered: dict[int, str] = {}
        self._filtered: frozenset[str] = frozenset()
        if self.raters not in RATER_SETS:
            raise self.mistake(str(unknown("`raters:` value", self.raters, RATER_SETS)))
        if own:
            self._try()

    def _header(self) -> dict[str, str]:
        header: dict[str, str] = {}
        for word, value in _HEADER.findall(self.text):
            field = word.lower()
            if field in header:
                raise self.mistake(f"it has two `{field}:` lines. Keep one.")
            if field in HEADER_FIELDS:
                header[field] = value.strip()
            elif get_close_matches(field, HEADER_FIELDS, cutoff=0.8):  # any other is a remark
                raise self.mistake(str(unknown("header field", word, HEADER_FIELDS)))
        return header

    def _try(self) -> None:
        from .trial import try_formula

        formula = Formula(self.render(), raters=self.raters)
        try:
            self._filtered = try_formula(formula, self.weight)
        except TrustrecError as error:
            raise self.mistake(str(error)) from error
        self._rendered.clear()

    def render(self, depth: int = 1) -> str:
        if depth not in self._rendered:
            macros = environment().get_template("evidence/formulas.sql").make_module({"depth": depth})
            weight = {"weight": f"({self.weight})"} if self.weight else {}
            try:
                text = environment().from_string(self.text).render(vars(macros), **weight)
            except Exception as error:  # a template can raise whatever Python can
                line = f"line {error.lineno}: " if hasattr(error, "lineno") else ""
                raise self.mistake(f"{line}in a Jinja tag, {error}") from error
            self._rendered[depth] = Formula(text).skipping_empty_row(self._filtered).text
        return self._rendered[depth]

    @property
    def needs_network(self) -> bool:
        return bool(Formula(self.render()).uses & NETWORK_COLUMNS)

    def mistake(self, cause: str) -> TrustrecError:
        return TrustrecError(f"The predictor {self.path} has a mistake: {cause}")


@dataclass(frozen=True)
class Method:
    """A predictor on a network. Without a `predictor` it is a fitted model or an import."""

    base: str
    network: str | None = None
    predictor: Predictor | None = None

    @property
    def name(self) -> str:
        return f"{self.base}@{self.network}" if self.network else self.base

    def formula(self, depth: int) -> Formula:
        assert self.predictor
        return Formula(self.predictor.render(depth), self.network, self.predictor.raters)


class Catalogue:
    """A user's folder is read at each use, since its files change while a notebook stays open."""

    def __init__(self, templates: str | Path | None = None) -> None:
        self._built_in = {path.stem: path for path in sorted((SQL_FOLDER / "methods" / "predictors").glob("*.sql"))}
        self._folder = None if templates is None else user_path(templates)
        self._predictors: dict[str, Predictor] = {}

    @property
    def own(self) -> dict[str, Path]:
        from .ranking import RANKERS

        if self._folder is None:
            return {}
        paths = sorted(path for path in self._folder.glob("*.sql") if not path.name.startswith("."))
        if not paths:
            raise TrustrecError(f"--templates needs a folder with .sql files, and {self._folder} is not one.")
        for path in paths:
            if path.stem in (*self._built_in, *MODELS, *RANKERS):
                raise TrustrecError(f"{path} has the name of a built-in predictor. Rename the file.")
        return {sql_file_name(path): path for path in paths}

    @property
    def _paths(self) -> dict[str, Path]:
        return self._built_in | self.own

    def names(self) -> list[str]:
        return [*self._paths, *MODELS]

    def predictor(self, name: str) -> Predictor:
        path, own, kept = self._paths[name], name not in self._built_in, self._predictors.get(name)
        if kept is None or (own and kept.text != read_sql_file(path)):
            self._predictors[name] = Predictor(path, own=own)
        return self._predictors[name]

    def needs_network(self, name: str) -> bool:
        return name in self._paths and self.predictor(name).needs_network

    def method(self, name: str) -> Method:
        base, at, network = name.partition("@")
        if base not in self.names():
            raise unknown("method", base, self.names())
        if at:
            check_network(network)
        if base in MODELS:
            if at and network not in MODELS[base].networks:
                choices = [base, *(f"{base}@{choice}" for choice in MODELS[base].networks)]
                raise unknown("method", name, choices)
            return Method(base, network or None)
        predictor = self.predictor(base)
        if predictor.needs_network and not at:
            raise TrustrecError(f"{base} needs a network: write {base}@direct, {base}@trust or {base}@signed.")
        if at and not predictor.needs_network:
            raise TrustrecError(f"{base} uses no network: write it without @{network}.")
        return Method(base, network or None, predictor)

    def usable(self, name: str, dataset: Dataset) -> Method:
        """The method, if the loaded data can serve it."""
        method = self.method(name)
        if method.network:
            dataset.require_edges(name)
        return method

    def with_template(self, name: str, dataset: Dataset, otherwise: str) -> Method:
        """The method, if it is a formula. `otherwise` says what the other kinds lack."""
        from .ranking import RANKERS

        name = name.strip()
        if name.partition("@")[0] in RANKERS:
            raise TrustrecError(
                f"{name} is a ranker: it predicts no rating, so it {otherwise}. Choose a formula, such as cf or "
                "trust_cf@trust."
            )
        if name.partition("@")[0] in MODELS:
            raise TrustrecError(
                f"{name} is a fitted model, so it {otherwise}. `trustrec predict --pairs` gives its predictions. "
                "Choose a formula, such as cf or trust_cf@trust."
            )
        return self.usable(name, dataset)

    def describe(self) -> Table:
        from .ranking import describe_rankers

        rows = [
            (f"{p.name}@NETWORK" if p.needs_network else p.name, p.formula, p.source)
            for p in map(self.predictor, self._paths)
        ]
        rows += [
            (f"{name}[@NETWORK]" if model.networks else name, model.formula, model.source)
            for name, model in MODELS.items()
        ]
        return Table(["method", "formula", "source"], rows + describe_rankers())

    def describe_one(self, name: str) -> Table:
        base, at, network = name.partition("@")
        listed = {re.split(r"[@\[]", row[0])[0]: row for row in self.describe().rows}
        if base not in listed:
            raise unknown("method", base, listed)
        if at:
            check_network(network)
        details: tuple[str | None, ...] = (None,) * 4
        if base in self._paths:
            predictor = self.predictor(base)
            details = (predictor.weight, predictor.raters, str(predictor.path), _HEADER.sub("", predictor.text).strip())
        columns = ["method", "formula", "source", "weight", "raters", "file", "expression"]
        return Table(columns, [(*listed[base], *details)])


def default_line_up(dataset: Dataset) -> list[str]:
    methods = [(base, network) for network, bases in LINE_UP.items() for base in bases.split()]
    if not dataset.edges:
        note("No edges are loaded, so the line-up keeps only the methods that need none.")
        methods = [(base, network) for base, network in methods if not network]
    elif not dataset.distrust_edges:
        note("No distrust is loaded, so the line-up leaves out the methods that need it.")
        methods = [method for method in methods if NEEDS_DISTRUST.isdisjoint(method)]
    return [Method(*method).name for method in methods]


def read_sql_file(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise TrustrecError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error


def sql_file_name(path: Path) -> str:
    """A user's predictor or segment is named after its file."""
    if not NAME.fullmatch(path.stem):
        raise TrustrecError(f"Rename {path}: a name starts with a letter and has only letters, digits and _.")
    return path.stem
