{% from "data/generate/draws.sql" import moment, normal, pick, uniform with context %}
-- One row per generated rating, from 1 to 5.
-- Inputs: people
-- Settings: seed, items
with visits as (
    select person, community, unnest(range(visits)) as visit from {{ people }}
),

-- Half of the visits go to the community's own shelf of 60 items, a few to a long tail of niche items,
-- and the rest to the main items by popularity.
choices as (
    select distinct
        person,
        case
            when {{ uniform("place", "person, visit") }} < 0.5
                then {{ pick("shelf", "community, " ~ pick("slot", "person, visit", 60), items) }}
            when {{ uniform("place", "person, visit") }} > 0.97
                then {{ items }} + {{ pick("niche", "person, visit", items // 2) }}
            else floor({{ items }} * pow({{ uniform("popular", "person, visit") }}, 2))::bigint
        end as item
    from visits
),

-- A community shares its taste. Every fifth item is controversial: a community loves it or hates it.
tastes as (
    select
        choices.person,
        choices.item,
        people.leniency,
        people.is_bad_actor,
        case
            when choices.item % 5 = 3
                then if({{ uniform("side", "people.community, choices.item") }} < 0.5, 4.7, 1.3)
            else
                3.6 + 0.5 * {{ normal("quality", "choices.item") }}
                + 0.55 * {{ normal("taste", "people.community, choices.item") }}
        end as taste
    from choices
    inner join {{ people }} as people on choices.person = people.person
),

-- Bad actors praise what their community dislikes, and run down what it likes.
opinions as (
    select
        person,
        item,
        if(is_bad_actor, 6.5 - taste, taste) + leniency + 0.4 * {{ normal("mood", "person, item") }} as opinion
    from tastes
)

select
    'u' || (person + 1) as "user",
    'i' || (item + 1) as item,
    least(5, greatest(1, round(opinion)))::integer as rating,
    {{ moment("rated", "person, item", days=1461) }} as "time"
from opinions
order by opinions.person, opinions.item
