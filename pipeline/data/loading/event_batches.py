"""Adds a batch of events to the stored ones, and only once, so that a job that failed half-way can run again."""

from ...db import Relation, Scope, among, shape_of, sql, union_all, without
from ..dataset import STORED_RATINGS
from .inputs import Input
from .summary import counted

BATCHES = "_store.event_batches"
PAIR = ("user_key", "item_key")
FEWEST_UNDATED_PAIRS = 100  # a smaller batch without times may well happen twice


def all_events(scope: Scope, given: Input, *, append: bool) -> tuple[str, str]:
    """The rows to store, and any remark for the summary."""
    engine, remark = scope.engine, ""
    batch = scope.table("data/loading/summed_events", given=given.relation, earlier=shape_of(STORED_RATINGS))
    if not append:
        engine.clear(BATCHES)
        return batch, ""

    content = sql("data/loading/batch_content", batch=batch)
    found = engine.record(sql("data/loading/digest", content=content, second="item"))
    record = {"digest": f"{found['row_count']}:{found['digest']}"}
    added: Relation = batch
    if record in engine.records(BATCHES):
        added = without(batch, STORED_RATINGS, *PAIR)  # the job may have removed some pairs again
        remark = "the same events were appended before, and are not counted again"
    else:
        is_timed = any(reading.timed for reading in given.readings)
        if found["row_count"] >= (1 if is_timed else FEWEST_UNDATED_PAIRS):
            engine.append_records(BATCHES, [record])
        if overlap := engine.count(among(batch, STORED_RATINGS, *PAIR, "rated_at")):
            remark = f"{counted(overlap, 'pair')} had an event at that very time already, which may now count twice"
    earlier = union_all([STORED_RATINGS, added])
    return scope.table("data/loading/summed_events", given=shape_of(given.relation), earlier=earlier), remark
