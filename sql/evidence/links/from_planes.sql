{% from "networks/macros.sql" import decayed %}
{% macro bit(plane) %}(coalesce(planes.{{ plane }}, 0) & pairs.source_bit <> 0)::tinyint::double{% endmacro %}
-- One row per pair of user and rater, with each network's trust, distrust and hops, read from the user's bit.
-- Inputs: pairs, planes
-- Settings: networks, join, digits, settings
with bits as (
    select
        {% for network in networks %}
        {{ bit(network.name ~ "_trusted") }} as {{ network.name }}_trusts,
        {{ bit(network.name ~ "_distrusted") if network.has_distrust else "0e0" }} as {{ network.name }}_distrusts,
        1e0
        {% for digit in range(digits if network.propagates else 0) %}
        + {{ 2**digit }} * {{ bit("%s_hops_%d" % (network.search, digit)) }}
        {% endfor %}
            as {{ network.name }}_level,
        {% endfor %}
        pairs.*
    from {{ pairs }} as pairs
    {{ join }} join {{ planes }} as planes on pairs.slot + pairs.rater_key = planes.link
)

select
    {% for name in networks | map(attribute="name") %}
    {{ name }}_trusts * {{ decayed(name ~ "_level", settings) }} as {{ name }}_trust,
    {{ name }}_distrusts * {{ decayed(name ~ "_level", settings) }} as {{ name }}_distrust,
    case when {{ name }}_trusts + {{ name }}_distrusts > 0 then {{ name }}_level end as {{ name }}_hops,
    {% endfor %}
    *
from bits
