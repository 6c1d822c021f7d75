-- What `load --items` stores: one row per item, rated or not. `others` holds its other columns as JSON, all as text.
-- The load makes the view `items` again, with a typed column for each.
create table _store.item_facts (item_id varchar not null, title varchar, others varchar not null);
