{% from "data/generate/draws.sql" import normal, pick, uniform with context %}
-- One row per generated user. Users are dealt to the communities in turn, and a seat is a place in one.
-- Settings: seed, users, communities
with seated as (
    select
        person,
        person % {{ communities }} as community,
        person // {{ communities }} as seat
    from range({{ users }}) as numbers (person)
),

roles as (
    select
        *,
        count(*) over (partition by community) as community_size,
        seat % 12 = 7 as is_bad_actor,
        seat % 4 = 2 as is_cold
    from seated
)

select
    *,
    not is_bad_actor and {{ uniform("wary", "person") }} < 0.7 as is_wary,
    0.3 * {{ normal("leniency", "person") }} as leniency,
    case
        when is_cold then 1 + {{ pick("activity", "person", 4) }}
        when is_bad_actor then 40 + {{ pick("activity", "person", 40) }}
        else 8 + floor(70 * pow({{ uniform("activity", "person") }}, 3))::bigint
    end as visits
from roles
