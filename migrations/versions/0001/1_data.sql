-- What `load` stores. Keys are append-only, so that earlier runs keep their ids.
create table _store.user_keys (user_key integer not null, user_id varchar not null);
create table _store.item_keys (item_key integer not null, item_id varchar not null);

create table _store.ratings (
    user_key integer not null,
    item_key integer not null,
    rating double not null,
    rated_at timestamp
);

-- Every edge as it was read, repeats included: a time split resolves them again before its cut.
create table _store.statements (
    list varchar not null,
    position bigint not null,
    source_key integer not null,
    target_key integer not null,
    stated_weight double not null,
    stated_at timestamp
);

create table _store.edges (
    source_key integer not null,
    target_key integer not null,
    weight double not null,
    stated_weight double not null,
    stated_at timestamp
);

-- Always one row. A fingerprint depends on the content alone, and is NULL where there is none.
create table _store.dataset (
    ratings bigint not null,
    trust_edges bigint not null,
    distrust_edges bigint not null,
    scale_min double,
    scale_max double,
    scale_step double,
    ratings_fingerprint varchar,
    edges_fingerprint varchar,
    generated boolean not null
);
insert into _store.dataset (ratings, trust_edges, distrust_edges, generated) values (0, 0, 0, false);

create view ratings as
select user_keys.user_id, item_keys.item_id, stored.rating, stored.rated_at
from _store.ratings as stored
inner join _store.user_keys on stored.user_key = user_keys.user_key
inner join _store.item_keys on stored.item_key = item_keys.item_key;

create view edges as
select
    sources.user_id as source_id,
    targets.user_id as target_id,
    stored.weight,
    stored.stated_weight,
    stored.stated_at
from _store.edges as stored
inner join _store.user_keys as sources on stored.source_key = sources.user_key
inner join _store.user_keys as targets on stored.target_key = targets.user_key;
