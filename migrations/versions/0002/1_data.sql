-- Every new column may be NULL, since that is how Spark reads it from the files of format 0001.

-- A database holds events where its scale is 1 to 1. Every rating is then 1, and has a count.
alter table _store.ratings add column events bigint;

-- Whether a statement came from a table without weights. Such an edge is 1 or -1, and is never rescaled.
alter table _store.statements add column unweighted boolean;

-- Whether trust edges hold both ways, if that was said. It stays in force when rows are appended.
alter table _store.dataset add column mutual boolean;

-- The fingerprints of format 0001 came from a hash that changes with the engine's version. Before a load replaces
-- such data it notes the portable digest of each fingerprint, so that the same content keeps the same fingerprint.
alter table _store.dataset add column portable_fingerprints boolean;
create table _store.former_fingerprints (digest varchar not null, fingerprint varchar not null);

-- The local files behind the current data, which no command may overwrite. `input` is ratings, trust or distrust.
create table _store.loaded_files (input varchar not null, path varchar not null);

-- Format 0001 did not record its files. An empty path says so, until that input is replaced.
insert into _store.loaded_files
select 'ratings' as input, '' as path from _store.dataset where ratings > 0
union
select list as input, '' as path from _store.statements;

create or replace view ratings as
select user_keys.user_id, item_keys.item_id, stored.rating, stored.rated_at, stored.events
from _store.ratings as stored
inner join _store.user_keys on stored.user_key = user_keys.user_key
inner join _store.item_keys on stored.item_key = item_keys.item_key;

comment on view ratings is 'One row per rating, or per user and item with an event.';
comment on column ratings.user_id is 'Who gave the rating.';
comment on column ratings.item_id is 'What was rated.';
comment on column ratings.rating is 'The value, as loaded. 1 for events.';
comment on column ratings.rated_at is 'When, in UTC if the input named a zone; of events, the first. NULL without a time.';
comment on column ratings.events is 'How many likes, plays or clicks there were. NULL where the database holds ratings.';
