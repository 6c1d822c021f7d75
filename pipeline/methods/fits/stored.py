"""Fits kept in the database. Only what was costly to learn is stored; the rest follows from the data when it serves."""

import json
from dataclasses import asdict, replace
from datetime import UTC, datetime
from typing import Any

from ...core import call, note
from ...db import Engine, Scope, duckdb_only, sql
from ...evidence.needs import Context
from ..method import Fit, Learnt, Method

FORMAT = 1  # raise it when the terms or tables of a released fit change
LEAST_LEFT = 0.1  # with a smaller share of its ratings left, a fit is of other data


def store_fit(scope: Scope, context: Context, method: Method, fit: Fit) -> None:
    """It takes the place of the method's earlier fit."""
    engine, learnt = duckdb_only(scope.engine, "fit"), fit.learnt()
    if earlier := _record(engine, method):
        tables = json.loads(earlier["tables"]).values()
        engine.execute(sql("methods/fits/drop", fit_id=earlier["fit_id"], tables=tables))
    fit_id = engine.highest("_store.fits", "fit_id", 0) + 1
    prefix = f"_fits.fit_{fit_id}"
    tables = {**learnt.tables, "witnesses": sql("methods/fits/witnesses", known=context.known.ratings)}
    for name, rows in tables.items():
        engine.execute(sql("methods/fits/keep", table=f"{prefix}_{name}", rows=rows))
    record = {
        **asdict(context.dataset),
        "fit_id": fit_id,
        "method": method.name,
        "fitted_at": datetime.now(UTC).replace(tzinfo=None),
        "settings": _settings(method, context),
        "facts": json.dumps(learnt.facts),
        "tables": json.dumps({name: f"{prefix}_{name}" for name in tables}),
    }
    engine.append_records("_store.fits", [record])


def stored_fit(engine: Engine, context: Context, method: Method) -> Learnt | None:
    """None also where the stored one cannot serve these settings or this data, with a note on why."""
    if stored := _record(engine, method):
        tables = json.loads(stored["tables"])
        if not (cause := _why_unfit(engine, context, method, stored, tables.pop("witnesses"))):
            return Learnt(tables, json.loads(stored["facts"]))
        note(f"The stored fit of {method.name} is not used: {cause}. {call('fit', methods=method.name)} renews it.")
    return None


def _record(engine: Engine, method: Method) -> dict[str, Any] | None:
    return next((stored for stored in engine.records("_store.fits") if stored["method"] == method.name), None)


def _why_unfit(engine: Engine, context: Context, method: Method, stored: dict[str, Any], witnesses: str) -> str | None:
    dataset, of_ratings = context.dataset, context.known.kind == "item"
    then = replace(dataset, scale_min=stored["scale_min"], scale_max=stored["scale_max"])
    fingerprint = "ratings_fingerprint" if of_ratings else "edges_fingerprint"
    if stored["settings"] != _settings(method, context):
        return "it was made with other settings, or by another version"
    if of_ratings and then.events != dataset.events:
        return "events and ratings have changed places"
    if stored[fingerprint] != getattr(dataset, fingerprint):
        left = engine.record(sql("methods/fits/left", witnesses=witnesses, known=context.known.ratings))["share"]
        if (left or 0) < LEAST_LEFT:
            return "hardly any of the data that it learnt from is still loaded"
    return None


def _settings(method: Method, context: Context) -> str:
    """Those that the fit rests on."""
    network = method.network
    settings: dict[str, object] = {"format": FORMAT, "threshold": network and context.settings.threshold}
    if network and network.propagates:
        settings |= asdict(context.networks.settings) | {"definition": network.definition}
        settings |= {f"@{name}": value for name, value in network.params}
    return json.dumps(settings, sort_keys=True)
