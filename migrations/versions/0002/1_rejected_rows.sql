-- Whose a bad row is, for `forget`: the ids in its users' columns. The first is the rater or the source. It is NULL in
-- the rows of format 0001, and where an open quote has joined several rows.
alter table _store.rejected_rows add column user_id varchar;
alter table _store.rejected_rows add column target_id varchar;

-- Whether it has too few or too many fields, so that an id may stand in the wrong column.
alter table _store.rejected_rows add column is_shifted boolean;
