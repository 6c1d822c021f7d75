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

create view _store.unpacked as
select layers.network, positions.user_key as source_key, masks.user_key as target_key,
    masks.hops, layers.sign, layers.weight
from _store.masks
inner join _store.positions on masks.block = positions.block
inner join _store.layers
    on masks.search = layers.search and masks.verdict = layers.verdict and masks.hops = layers.hops
where positions.source_bit & case positions.word
    when 0 then word_0 when 1 then word_1 when 2 then word_2 when 3 then word_3
    when 4 then word_4 when 5 then word_5 when 6 then word_6 else word_7
end <> 0;

create view propagated as
select unpacked.network, sources.user_id as source_id, targets.user_id as target_id, unpacked.hops, unpacked.weight
from _store.unpacked
inner join _store.user_keys as sources on unpacked.source_key = sources.user_key
inner join _store.user_keys as targets on unpacked.target_key = targets.user_key
where unpacked.sign <> 0
union all
select graded.network, sources.user_id, targets.user_id, graded.hops, graded.weight
from _store.graded
inner join _store.user_keys as sources on graded.source_key = sources.user_key
inner join _store.user_keys as targets on graded.target_key = targets.user_key;

comment on view propagated is 'One row per network, source and target that it reaches. Filter by source_id: the whole view can hold billions of rows.';
comment on column propagated.network is 'The name of the network.';
comment on column propagated.source_id is 'The user whose view this is.';
comment on column propagated.target_id is 'The user who is reached.';
comment on column propagated.hops is 'The length of the shortest path.';
comment on column propagated.weight is 'From -1 to 1: positive is trust, negative is distrust.';

create view conflicts as
select sources.user_id as source_id, targets.user_id as target_id, unpacked.hops
from _store.unpacked
inner join _store.user_keys as sources on unpacked.source_key = sources.user_key
inner join _store.user_keys as targets on unpacked.target_key = targets.user_key
where unpacked.network = 'signed' and unpacked.sign = 0;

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
