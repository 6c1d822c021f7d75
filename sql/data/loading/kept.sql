-- One row per stored row whose `column` does not name an input that is being replaced.
-- Inputs: stored
-- Settings: column, replaced
select * from {{ stored }} as stored
where stored.{{ column }} not in ('{{ replaced | join("', '") }}')
