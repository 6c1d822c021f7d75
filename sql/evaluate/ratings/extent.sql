-- One row: the most ratings that any segment of a run hid, and that any method predicted.
-- Settings: run_id
select max(ratings) as ratings, max(predicted) as predicted from _store.results where run_id = {{ run_id }}
