{% from "networks/macros.sql" import decayed %}
{% macro bit(plane) %}{{ "(code & %d <> 0)::integer" % 2**planes.index(plane) if plane in planes else "0" }}{% endmacro %}
-- One row per row, with each network's trust, distrust and hops read from its code. Direct edges do not decay.
-- Inputs: rows
-- Settings: networks, planes, digits, settings
with levels as (
    select
        {% for network in networks %}
        1e0{% for digit in range(digits) %} + {{ 2**digit }} * {{ bit("%s_hops_%d" % (network.search, digit)) }}{% endfor %}

            as {{ network.name }}_level,
        {% endfor %}
        *
    from {{ rows }} as coded
)

select
    {% for network in networks %}
    {% set trusted, distrusted, level = bit(network.name ~ "_trusted"), bit(network.name ~ "_distrusted"), network.name ~ "_level" %}
    {{ trusted }} * {{ decayed(level, settings) }} as {{ network.name }}_trust,
    {{ distrusted }} * {{ decayed(level, settings) }} as {{ network.name }}_distrust,
    case when {{ trusted }} + {{ distrusted }} > 0 then {{ level }} end as {{ network.name }}_hops,
    {% endfor %}
    *
from levels
