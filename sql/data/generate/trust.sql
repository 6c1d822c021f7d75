{% from "data/generate/draws.sql" import moment, pick, uniform with context %}
-- One row per generated edge: 1 is trust and -1 is distrust.
-- Inputs: people
-- Settings: seed, users, communities
with encounters as (
    select
        person,
        community,
        community_size,
        unnest(range(4 + {{ pick("sociable", "person", 17) }})) as encounter
    from {{ people }}
),

-- People mostly meet within their own community.
acquaintances as (
    select
        person as source,
        case
            when {{ uniform("near", "person, encounter") }} < 0.9
                then community + {{ communities }} * {{ pick("neighbour", "person, encounter", "community_size") }}
            else {{ pick("stranger", "person, encounter", users) }}
        end as target
    from encounters
),

-- Bad actors also seek people out.
approaches as (
    select people.person as source, bad_actors.person as target
    from {{ people }} as people
    inner join {{ people }} as bad_actors on people.community = bad_actors.community
    where bad_actors.is_bad_actor and {{ uniform("approach", "people.person, bad_actors.person") }} < 0.25
),

meetings as (
    select source, target from acquaintances
    union distinct
    select source, target from approaches
)

-- The wary see through bad actors. The others trust whomever they meet.
select
    'u' || (meetings.source + 1) as source,
    'u' || (meetings.target + 1) as target,
    if(sources.is_wary and targets.is_bad_actor, -1, 1) as weight,
    {{ moment("stated", "meetings.source, meetings.target", days=1096) }} as "time"
from meetings
inner join {{ people }} as sources on meetings.source = sources.person
inner join {{ people }} as targets on meetings.target = targets.person
where meetings.source != meetings.target
order by meetings.source, meetings.target
