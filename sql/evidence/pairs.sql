{% from "networks/macros.sql" import decayed %}
{% from "evidence/macros.sql" import with_raters, pearson %}
{% macro has_bit(mask) -%}
(coalesce(mask_links.{{ mask }}, 0) & mine.source_bit <> 0)::tinyint::double
{%- endmacro %}
{% set share_off = leave_one_out and "similarity" in uses %}
-- One row per target and other rater of its item, with all that the chosen predictors ask about the two.
with joined as (
    select
        {% for fact in pair_facts %}
        mine.{{ fact }},
        {% endfor %}
        {% for search in searches %}
        1e0{% for plane in range(planes) %} + {{ (2**plane) | double }} * {{ has_bit("%s_plane_%d" % (search, plane)) }}{% endfor %} as {{ search }}_level,
        {% endfor %}
        {% for network in mask_networks %}
        {{ has_bit(network ~ "_trusted") }} as {{ network }}_trusted,
        {{ has_bit(network ~ "_distrusted") if network == "signed" else "0e0" }} as {{ network }}_distrusted,
        {% endfor %}
        {% for network in pair_networks %}
        {{ network }}_links.hops as {{ network }}_hops,
        coalesce({{ network }}_links.trust, 0e0) as {{ network }}_trust,
        coalesce({{ network }}_links.distrust, 0e0) as {{ network }}_distrust,
        {% endfor %}
        {% if share_off %}
        neighbours.n - 1 as n,
        neighbours.x - mine.rating as x,
        neighbours.y - raters.rating as y,
        neighbours.xx - mine.rating * mine.rating as xx,
        neighbours.yy - raters.rating * raters.rating as yy,
        neighbours.xy - mine.rating * raters.rating as xy,
        neighbours.noise,
        {% if centre == "overall" %}
        mine.user_mean as user_centre,
        neighbours.rater_mean as rater_centre,
        {% endif %}
        {% elif "similarity" in uses %}
        coalesce(neighbours.similarity, 0e0) as similarity,
        {% endif %}
        {% if "earned_trust" in uses %}
        -- The target's user is left out of the rater's record, and the hidden rating with it.
        coalesce(
            (track_records.hits - coalesce(neighbours.hits, 0))
            / nullif(track_records.cases - coalesce(neighbours.n, 0), 0),
            0e0
        ) as earned_trust,
        {% endif %}
        mine.user_key,
        mine.item_key,
        raters.rater_key,
        raters.rating,
        raters.deviation
    from {{ with_raters("batch_targets", by_edges) }}
    {% if neighbours %}
    {{ "inner" if must_match == "neighbours" else "left" }} join neighbours
        on mine.user_key = neighbours.user_key and raters.rater_key = neighbours.rater_key
    {% endif %}
    {% if searches %}
    {{ "inner" if must_match == "mask_links" else "left" }} join mask_links
        on mine.slot = mask_links.slot and raters.rater_key = mask_links.rater_key
    {% endif %}
    {% for network in pair_networks %}
    {{ "inner" if must_match == network ~ "_links" else "left" }} join {{ network }}_links
        on mine.user_key = {{ network }}_links.user_key and raters.rater_key = {{ network }}_links.rater_key
    {% endfor %}
    {% if "earned_trust" in uses %}
    left join track_records on raters.rater_key = track_records.rater_key
    {% endif %}
)

select
    {% for network in mask_networks %}
    {% set level = networks.search(network) ~ "_level" %}
    case when {{ network }}_trusted + {{ network }}_distrusted > 0 then {{ level }} end as {{ network }}_hops,
    {{ network }}_trusted * {{ decayed(level, networks.settings) }} as {{ network }}_trust,
    {{ network }}_distrusted * {{ decayed(level, networks.settings) }} as {{ network }}_distrust,
    {% endfor %}
    {% if share_off %}
    if(n >= 2, {{ pearson(centre, "n", "x", "y", "xx", "yy", "xy", "noise", "user_centre", "rater_centre") }}, 0e0)
        as similarity,
    {% elif "similarity" in uses %}
    similarity,
    {% endif %}
    {% for network in pair_networks %}
    {{ network }}_hops,
    {{ network }}_trust,
    {{ network }}_distrust,
    {% endfor %}
    {% for column in pair_facts + (["earned_trust"] if "earned_trust" in uses else []) %}
    {{ column }},
    {% endfor %}
    user_key,
    item_key,
    rater_key,
    rating,
    deviation
from joined
