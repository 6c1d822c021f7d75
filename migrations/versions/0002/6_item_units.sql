-- What a test needs to take the item as its unit.
alter table _store.run_segments add column of_items boolean;

-- One row per run, method, fold, segment of items and relevant item.
create table _store.list_item_scores (
    run_id integer,
    method varchar,
    segment varchar,
    item_key integer,
    lists double,
    recall double,
    ndcg double
);
