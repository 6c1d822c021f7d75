{% from "networks/macros.sql" import each, decayed %}
-- One row per user that the source reaches, itself included. Paths go on through those who are `expanded`.
select {{ user }} as user_key, 0 as hops, null::varchar as verdict, null::double as weight, true as expanded
union all
{% if networks.search(network) %}
select
    masks.user_key,
    masks.hops,
    masks.verdict,
    case masks.verdict
        {% for verdict, sign in networks.signs(network).items() if sign %}
        when '{{ verdict }}' then {{ sign }} * {{ decayed("masks.hops", networks.settings) }}
        {% endfor %}
    end as weight,
    masks.verdict in ('trusted', 'doubted') as expanded
from {{ networks.masks }} as masks
inner join {{ networks.positions }} as positions on masks.block = positions.block
where
    positions.user_key = {{ user }}
    and masks.search = '{{ networks.search(network) }}'
    and positions.source_bit & case positions.word {{ each("when # then word_#", " ") }} end <> 0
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
