-- One row per method and hidden edge of a run.
-- Settings: run_id
select * from _store.sign_predictions where run_id = {{ run_id }}
