{% from "networks/macros.sql" import decayed %}
{% from "evidence/macros.sql" import with_raters, with_similarity, upper_half %}
{% macro join(relation) -%}
{{ "inner" if must_match == relation else "left" }} join {{ relation }}
{%- endmacro %}
{% macro has_bit(mask) -%}
bit_count({{ mask if must_match == "mask_links" else "coalesce(%s, 0)" % mask }} & met.source_bit)::double
{%- endmacro %}
{% set share_off = leave_one_out and "similarity" in uses %}
{% set columns = ["target", "mine.user_key", "mine.item_key"] + pair_facts
    + (["slot", "source_bit"] if searches else [])
    + (["mine.rating as own_rating", "mine.user_mean as own_mean"] if share_off else []) %}
-- One row per target and other rater of its item, with all that the chosen predictors ask about the two.
with joined as (
    select
        {% for fact in pair_facts %}
        met.{{ fact }},
        {% endfor %}
        {% for search in searches %}
        1e0
        {% for plane in range(planes) %}
        + {{ "%de0 * " % 2**plane if plane }}{{ has_bit("%s_plane_%d" % (search, plane)) }}
        {% endfor %}
            as {{ search }}_level,
        {% endfor %}
        {% for network in mask_networks %}
        {{ has_bit(network ~ "_trusted") }} as {{ network }}_trusts,
        {{ has_bit(network ~ "_distrusted") if -1 in networks.signs(network).values() else "0e0" }}
            as {{ network }}_distrusts,
        {% endfor %}
        {% for network in pair_networks %}
        {{ network }}_links.hops as {{ network }}_hops,
        coalesce({{ network }}_links.trust, 0e0) as {{ network }}_trust,
        coalesce({{ network }}_links.distrust, 0e0) as {{ network }}_distrust,
        {% endfor %}
        {% if share_off %}
        -- The sums over the common items, less the hidden one.
        neighbours.n - 1 as n,
        neighbours.x - met.own_rating as x,
        neighbours.y - met.rating as y,
        neighbours.xx - met.own_rating * met.own_rating as xx,
        neighbours.yy - met.rating * met.rating as yy,
        neighbours.xy - met.own_rating * met.rating as xy,
        neighbours.noise,
        {% if centre == "overall" %}
        met.own_mean as x_centre,
        neighbours.y_centre,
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
        met.target,
        met.user_key,
        met.item_key,
        met.rater_key,
        met.rating,
        met.deviation
    from {{ with_raters("batch_targets", columns, route) }} as met
    {% if neighbours %}
    {{ join("neighbours") }} on {{ upper_half("met.user_key") }} + met.rater_key = neighbours.pair
    {% endif %}
    {% if searches %}
    {{ join("mask_links") }} on met.slot + met.rater_key = mask_links.link
    {% endif %}
    {% for network in pair_networks %}
    {{ join(network ~ "_links") }}
        on met.user_key = {{ network }}_links.user_key and met.rater_key = {{ network }}_links.rater_key
    {% endfor %}
    {% if "earned_trust" in uses %}
    left join track_records on met.rater_key = track_records.rater_key
    {% endif %}
)

select
    {% for network in mask_networks %}
    {% set level = "1e0" if network == "direct" else networks.search(network) ~ "_level" %}
    {% set decay = "" if network == "direct" else " * " ~ decayed(level, networks.settings) %}
    case when {{ network }}_trusts + {{ network }}_distrusts > 0 then {{ level }} end as {{ network }}_hops,
    {{ network }}_trusts{{ decay }} as {{ network }}_trust,
    {{ network }}_distrusts{{ decay }} as {{ network }}_distrust,
    {% endfor %}
    *
from {{ "(%s) as correlated" % with_similarity("joined", centre) if share_off else "joined" }}
