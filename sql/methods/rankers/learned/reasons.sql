{% from "methods/rankers/learned/macros.sql" import each_term %}
-- One row per part of one candidate's score and source of it. The sources divide a part by the evidence they gave.
-- Inputs: terms, pieces, pair
-- Settings: scales, parts, base, by_activity, by_popularity
with weighed as (
    select
        unnest([
            {% call(term, evidence, expression) each_term(scales) %}
            '{{ parts.get(evidence, evidence) }}',
            {% endcall %}
        ]) as part,
        unnest(terms) * (
            unnest('{{ base }}'::double[])
            + activity * unnest('{{ by_activity }}'::double[])
            + popularity * unnest('{{ by_popularity }}'::double[])
        ) as points
    from {{ terms }} as termed
),

totals as (
    select part, sum(points) as points from weighed group by part
),

sources as (
    select
        pieces.source_key,
        unnest([
            {% for name in scales %}
            {"part": '{{ parts[name] }}', "given": pieces.{{ name }}},
            {% endfor %}
        ], recursive := true)
    from {{ pieces }} as pieces
    semi join {{ pair }} as pair on pieces.user_key = pair.user_key and pieces.item_key = pair.item_key
),

shares as (
    select part, source_key, sum(given) / sum(sum(given)) over (partition by part) as share
    from sources
    where given > 0
    group by part, source_key
)

select
    totals.part,
    if(totals.part like '% item', null, shares.source_key) as rater_key,
    if(totals.part like '% item', shares.source_key, null) as item_key,
    totals.points * coalesce(shares.share, 1) as contribution
from totals
left join shares on totals.part = shares.part
where totals.points <> 0 or totals.part = 'popularity'
