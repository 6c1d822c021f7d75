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

create view users as
with rated as (
    select user_key, count(*) as ratings, avg(rating) as mean, stddev_samp(rating) as stddev
    from _store.ratings
    group by user_key
),

outgoing as (
    select
        source_key as user_key,
        count(*) filter (where weight > 0) as trusts,
        count(*) filter (where weight < 0) as distrusts
    from _store.edges
    group by source_key
),

incoming as (
    select
        target_key as user_key,
        count(*) filter (where weight > 0) as trusted_by,
        count(*) filter (where weight < 0) as distrusted_by
    from _store.edges
    group by target_key
)

select
    user_keys.user_id,
    coalesce(rated.ratings, 0) as ratings,
    rated.mean,
    rated.stddev,
    coalesce(outgoing.trusts, 0) as trusts,
    coalesce(outgoing.distrusts, 0) as distrusts,
    coalesce(incoming.trusted_by, 0) as trusted_by,
    coalesce(incoming.distrusted_by, 0) as distrusted_by
from _store.user_keys
left join rated on user_keys.user_key = rated.user_key
left join outgoing on user_keys.user_key = outgoing.user_key
left join incoming on user_keys.user_key = incoming.user_key
where coalesce(rated.user_key, outgoing.user_key, incoming.user_key) is not null;

create view items as
with spread as (
    select
        item_key,
        count(*) as ratings,
        avg(rating) as mean,
        stddev_pop(rating) as stddev,
        stddev_samp(rating) as sample_stddev
    from _store.ratings
    group by item_key
),

-- A rating lies in two windows of two adjacent levels: the one it opens and the one it closes.
windows as (
    select stored.item_key, count(*) as ratings
    from _store.ratings as stored
    cross join _store.dataset
    cross join (values (0), (1)) as shifts (shift)
    group by
        stored.item_key,
        floor((stored.rating - dataset.scale_min) / nullif(dataset.scale_step, 0) + 0.5 + 1e-9) + shifts.shift,
        case when dataset.scale_step = 0 then shifts.shift end
),

agreement as (
    select item_key, max(ratings) as ratings from windows group by item_key
)

select
    item_keys.item_id,
    spread.ratings,
    spread.mean,
    spread.stddev,
    spread.sample_stddev,
    1 - agreement.ratings / spread.ratings as disagreement
from spread
inner join agreement on spread.item_key = agreement.item_key
inner join _store.item_keys on spread.item_key = item_keys.item_key;
