-- One row per user that the source reaches, itself included. Paths go on through those who are `expanded`.
-- Inputs: reached
-- Settings: user
select {{ user }} as user_key, 0 as hops, null::varchar as verdict, null::double as weight, true as expanded
union all
select target_key, hops, verdict, weight, expanded from {{ reached }} as reached
