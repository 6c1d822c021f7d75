{% from "networks/macros.sql" import decayed %}
{% from "unpacking.sql" import unpacked %}
-- One row per user that the source reaches, itself included. Paths go on through those who are `expanded`.
select {{ user }} as user_key, 0 as hops, null::varchar as verdict, null::double as weight, true as expanded
union all
{% if networks.search(network) %}
select
    target_key,
    hops,
    verdict,
    nullif(sign, 0) * {{ decayed("hops", networks.settings) }} as weight,
    verdict in ('trusted', 'doubted') as expanded
from (
    {{ unpacked(networks, network, "user_key = %d" % user) | indent }}
) as reached
{% elif network == "direct" %}
select target_key, 1, if(weight > 0, 'trusted', 'distrusted'), weight, false
from {{ networks.edges }}
where source_key = {{ user }}
{% else %}
select
    target_key,
    hops,
    'trusted',
    weight,
    {{ "weight >= %s - %s" % (networks.settings.mole_threshold | double, ZERO) if network == "moletrust" else "true" }}
from {{ networks.graded }}
where source_key = {{ user }} and network = '{{ network }}'
{% endif %}
