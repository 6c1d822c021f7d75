{% set kinds = [("out", "trust", 1), ("out", "distrust", -1), ("in", "trust", 1), ("in", "distrust", -1)] %}
-- One row per pair. For each end and each kind of edge that it has: their number, and the sums of their weights and
-- of the other users' leans and log degrees. The edges between the two are left out.
-- Inputs: pairs, ties
with parts as not materialized (
    select
        user_key,
        other_key,
        {% for way, kind, sign in kinds %}
        ({{ way }}_sign = {{ sign }})::integer as {{ way }}_{{ kind }}_edges,
        {% for measure in ["weight", "lean", "degree"] %}
        if({{ way }}_sign = {{ sign }}, {{ way }}_{{ measure }}, 0) as {{ way }}_{{ kind }}_{{ measure }},
        {% endfor %}
        {% endfor %}
        in_sign * in_weight as received
    from {{ ties }} as ties
),

totals as (
    select user_key, sum(columns('^(out|in)_'))::double from parts group by user_key  -- noqa: AL03
)

select
    pairs.source_key,
    pairs.target_key,
    {% for end in ["source", "target"] %}
    {% for way, kind, _ in kinds %}
    {% for measure in ["edges", "weight", "lean", "degree"] %}
    {% set name = [way, kind, measure] | join("_") %}
    coalesce({{ end }}_totals.{{ name }}, 0) - coalesce({{ end }}_part.{{ name }}, 0) as {{ end }}_{{ name }},
    {% endfor %}
    {% endfor %}
    {% endfor %}
    coalesce(source_part.received, 0) as reverse_weight
from {{ pairs }} as pairs
left join parts as source_part on pairs.source_key = source_part.user_key and pairs.target_key = source_part.other_key
left join parts as target_part on pairs.target_key = target_part.user_key and pairs.source_key = target_part.other_key
left join totals as source_totals on pairs.source_key = source_totals.user_key
left join totals as target_totals on pairs.target_key = target_totals.user_key
