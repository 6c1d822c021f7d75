-- A user's own network keeps the path and the text of its file, so that a change to the file is noticed.
alter table _store.networks add column file varchar;
alter table _store.networks add column definition varchar;
