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
    generated boolean not null,
    -- Which of ratings, trust and distrust are generated, with blanks between.
    generated_parts varchar not null default '',
    -- What the user gave stays in force when rows are appended.
    scale_given boolean not null default false,
    step_given boolean not null default false
);
insert into _store.dataset (ratings, trust_edges, distrust_edges, generated) values (0, 0, 0, false);

create table _store.rejected_rows (
    list varchar not null,
    source varchar not null,
    line bigint not null,
    cause varchar not null,
    content varchar not null
);

-- A load drops these, and builds them again after its bulk write.
create index user_keys_by_id on _store.user_keys (user_id);
create index item_keys_by_id on _store.item_keys (item_id);
create index ratings_by_user on _store.ratings (user_key);
create index edges_by_source on _store.edges (source_key);
create index edges_by_target on _store.edges (target_key);

create view rejected_rows as
select list, source, line, cause, content from _store.rejected_rows;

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
select user_id, ratings, mean, stddev, trusts, distrusts, trusted_by, distrusted_by
from (
-- One row per user with a rating or an edge.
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
    user_keys.user_key,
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
where coalesce(rated.user_key, outgoing.user_key, incoming.user_key) is not null
) as facts;

create view items as
select item_id, ratings, mean, stddev, sample_stddev, disagreement
from (
-- One row per rated item. `disagreement` is 1 less the largest share of its ratings on two adjacent levels.
with levels as (
    select
        rated.item_key,
        coalesce(floor((rated.rating - dataset.scale_min) / nullif(dataset.scale_step, 0) + 0.5 + 1e-9), 0)::integer
            as level,
        count(*) as ratings
    from _store.ratings as rated
    cross join _store.dataset
    group by rated.item_key, level
),

agreement as (
    select levels.item_key, max(levels.ratings + coalesce(above.ratings, 0)) as ratings
    from levels
    left join levels as above on levels.item_key = above.item_key and levels.level + 1 = above.level
    group by levels.item_key
),

spread as (
    select item_key, count(*) as ratings, avg(rating) as mean, stddev_pop(rating) as stddev
    from _store.ratings
    group by item_key
)

select
    item_keys.item_key,
    item_keys.item_id,
    spread.ratings,
    spread.mean,
    spread.stddev,
    spread.stddev * sqrt(spread.ratings / nullif(spread.ratings - 1, 0)) as sample_stddev,
    1 - agreement.ratings / spread.ratings as disagreement
from spread
inner join agreement on spread.item_key = agreement.item_key
inner join _store.item_keys on spread.item_key = item_keys.item_key
) as facts;

comment on view ratings is 'One row per rating.';
comment on column ratings.user_id is 'Who gave the rating.';
comment on column ratings.item_id is 'What was rated.';
comment on column ratings.rating is 'The value, as loaded.';
comment on column ratings.rated_at is 'When, in UTC if the input named a zone. NULL without a time.';

comment on view edges is 'One row per stated edge, after repeats, self-edges and zero weights are dropped.';
comment on column edges.source_id is 'Who trusts or distrusts.';
comment on column edges.target_id is 'Who is trusted or distrusted.';
comment on column edges.weight is 'From -1 to 1. Positive is trust, negative is distrust.';
comment on column edges.stated_weight is 'The weight before rescaling. Negative for every edge of a distrust list.';
comment on column edges.stated_at is 'When, in UTC if the input named a zone. NULL without a time.';

comment on view users is 'One row per user with a rating or an edge in the current data.';
comment on column users.user_id is 'The id, as text.';
comment on column users.ratings is 'How many ratings the user gave.';
comment on column users.mean is 'Their mean. NULL without any.';
comment on column users.stddev is 'Their sample standard deviation. NULL with fewer than two.';
comment on column users.trusts is 'How many users this one trusts.';
comment on column users.distrusts is 'How many users this one distrusts.';
comment on column users.trusted_by is 'How many users trust this one.';
comment on column users.distrusted_by is 'How many users distrust this one.';

comment on view items is 'One row per item with a rating in the current data.';
comment on column items.item_id is 'The id, as text.';
comment on column items.ratings is 'How many ratings the item has.';
comment on column items.mean is 'Their mean.';
comment on column items.stddev is 'Their population standard deviation.';
comment on column items.sample_stddev is 'Their sample standard deviation. NULL with one rating.';
comment on column items.disagreement is '1 minus the largest share of its ratings on two adjacent levels of the scale.';

comment on view rejected_rows is 'One row per bad row that was skipped when the current data was loaded.';
comment on column rejected_rows.list is 'ratings, trust or distrust.';
comment on column rejected_rows.source is 'The file or table that it came from.';
comment on column rejected_rows.line is 'Its line in a text file, or else its row, from 1.';
comment on column rejected_rows.cause is 'What is wrong with it.';
comment on column rejected_rows.content is 'Its fields, as text.';
