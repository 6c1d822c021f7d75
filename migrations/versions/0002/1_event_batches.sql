-- A digest of each batch of events that was appended since the events were last replaced.
create table _store.event_batches (digest varchar not null);
