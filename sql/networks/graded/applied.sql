-- One row per row of a network's rule, which reads these three relations. They hide the public views of the same
-- names, so that the rule sees only the edges that it is given.
-- Inputs: rule, edges, users, sources
with edges as not materialized (
    select source_key as source, target_key as target, weight from {{ edges }} as given
),

users as not materialized ( -- noqa: ST03
    select user_key, user_id from {{ users }} as given
),

sources as not materialized ( -- noqa: ST03
    select user_key as source from {{ sources }} as given
)

select * from {{ rule }} as pairs
