-- What `propagate` stores. All rows belong to the current edges: `load` empties these tables when they change.
create table _store.networks (
    network varchar not null,
    horizon integer not null,
    decay varchar not null,
    decay_rate double not null,
    conflicts varchar not null,
    mole_threshold double not null
);

-- A source owns one bit of one word of one block.
create table _store.positions (
    user_key integer not null,
    block integer not null,
    word integer not null,
    source_bit bigint not null
);

-- The sources of a block whose search reached a user, at one distance and with one verdict.
create table _store.masks (
    search varchar not null,
    verdict varchar not null,
    hops integer not null,
    block integer not null,
    user_key integer not null,
    word_0 bigint,
    word_1 bigint,
    word_2 bigint,
    word_3 bigint,
    word_4 bigint,
    word_5 bigint,
    word_6 bigint,
    word_7 bigint
);

-- What each kind of mask means in each network. A sign of 0 marks dropped pairs.
create table _store.layers (
    network varchar not null,
    search varchar not null,
    verdict varchar not null,
    hops integer not null,
    sign integer not null,
    weight double not null,
    pairs bigint not null
);

-- Networks whose weights differ from pair to pair.
create table _store.graded (
    network varchar not null,
    source_key integer not null,
    target_key integer not null,
    hops integer not null,
    weight double not null
);

-- A graded source counts as a block of its own. With the unions below the joins, a filter on the source
-- reaches the stored rows in whatever form it is written.
create view _store.unpacked as
with reached as (
    select
        layers.network, masks.block, masks.user_key, masks.hops, layers.sign, layers.weight,
        word_0, word_1, word_2, word_3, word_4, word_5, word_6, word_7
    from _store.masks
    inner join _store.layers
        on masks.search = layers.search and masks.verdict = layers.verdict and masks.hops = layers.hops
    union all
    select network, -1 - source_key, target_key, hops, sign(weight), weight, 1, 0, 0, 0, 0, 0, 0, 0
    from _store.graded
),

sources as (
    select user_key, block, word, source_bit from _store.positions
    union all
    select user_key, -1 - user_key, 0, 1 from _store.user_keys
)

select
    reached.network,
    source_keys.user_id as source_id,
    target_keys.user_id as target_id,
    reached.hops,
    reached.sign,
    reached.weight
from reached
inner join sources on reached.block = sources.block
inner join _store.user_keys as source_keys on sources.user_key = source_keys.user_key
left join _store.user_keys as target_keys on reached.user_key = target_keys.user_key
where sources.source_bit & case sources.word
    when 0 then word_0 when 1 then word_1 when 2 then word_2 when 3 then word_3
    when 4 then word_4 when 5 then word_5 when 6 then word_6 else word_7
end <> 0;

create view propagated as select network, source_id, target_id, hops, weight from _store.unpacked where sign <> 0;

comment on view propagated is 'One row per network, source and target that it reaches. Filter by source_id: the whole view can hold billions of rows.';
comment on column propagated.network is 'The name of the network.';
comment on column propagated.source_id is 'The user whose view this is.';
comment on column propagated.target_id is 'The user who is reached.';
comment on column propagated.hops is 'The length of the shortest path.';
comment on column propagated.weight is 'From -1 to 1: positive is trust, negative is distrust.';

create view conflicts as select source_id, target_id, hops from _store.unpacked where network = 'signed' and sign = 0;

comment on view conflicts is 'One row per user dropped from a source''s signed network.';
comment on column conflicts.source_id is 'The user whose network this is.';
comment on column conflicts.target_id is 'The user who was reached by both trust and distrust.';
comment on column conflicts.hops is 'The level at which the target was first reached.';

create view reach as
select
    network,
    hops,
    sum(case when sign > 0 then pairs else 0 end)::bigint as trusted,
    sum(case when sign < 0 then pairs else 0 end)::bigint as distrusted,
    sum(case when sign = 0 then pairs else 0 end)::bigint as dropped
from _store.layers
group by network, hops;

comment on view reach is 'One row per stored network and hop, with its counts of (source, target) pairs.';
comment on column reach.network is 'The name of the network.';
comment on column reach.hops is 'The length of the shortest path.';
comment on column reach.trusted is 'Pairs with a positive weight.';
comment on column reach.distrusted is 'Pairs with a negative weight.';
comment on column reach.dropped is 'Pairs reached but left out: conflicts in signed, directly distrusted users in debugged.';

create view networks as select network, horizon, decay, decay_rate, conflicts, mole_threshold from _store.networks;

comment on view networks is 'One row per stored network, with the settings it was built with.';
comment on column networks.network is 'The name of the network.';
comment on column networks.horizon is 'The most hops followed.';
comment on column networks.decay is 'How weight falls with hops: linear, none or exponential.';
comment on column networks.decay_rate is 'The factor per hop of the exponential decay.';
comment on column networks.conflicts is 'The conflict rule of signed: any or nearest.';
comment on column networks.mole_threshold is 'The score from which a user passes trust on in moletrust.';
