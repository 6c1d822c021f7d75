-- `settings` holds every setting as JSON, so that a new one needs no column.
-- A load that changes the edges marks their networks as `removed`. The rows stay, for their settings.
alter table _store.networks add column settings varchar;
alter table _store.networks add column removed boolean;
alter table _store.networks add column keep integer;

-- A user's own network keeps the path and the text of its file, so that a change to the file is noticed.
alter table _store.networks add column file varchar;
alter table _store.networks add column definition varchar;

create or replace view networks as
select network, horizon, decay, decay_rate, conflicts, mole_threshold, keep, nullif(definition, '') as definition
from _store.networks
where not coalesce(removed, false);

comment on view networks is 'One row per stored network, with the settings it was built with.';
comment on column networks.network is 'The name of the network.';
comment on column networks.horizon is 'The most hops followed.';
comment on column networks.decay is 'How weight falls with hops: linear, none or exponential.';
comment on column networks.decay_rate is 'The factor per hop of the exponential decay, probable and guha.';
comment on column networks.conflicts is 'The conflict rule of signed: any or nearest.';
comment on column networks.mole_threshold is 'The score from which a user passes trust on in moletrust.';
comment on column networks.keep is 'The beliefs and results that guha keeps per source, on a large graph.';
comment on column networks.definition is 'For a network of your own, the text of the file that it was built from.';
