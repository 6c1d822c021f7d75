{% from "networks/macros.sql" import each %}
{# One row per source that meets a condition on its user_key, and user that it reaches in a mask network.
   The sign is 1 for trust, -1 for distrust, and 0 or NULL for neither. #}
{% macro unpacked(networks, network, sources) -%}
select
    positions.user_key as source_key,
    masks.user_key as target_key,
    masks.hops,
    masks.verdict,
    case masks.verdict
        {% for verdict, sign in networks.signs(network).items() %}
        when '{{ verdict }}' then {{ sign }}
        {% endfor %}
    end as sign
from {{ networks.masks }} as masks
inner join (select * from {{ networks.positions }} where {{ sources }}) as positions
    on masks.block = positions.block
where
    masks.search = '{{ networks.search(network) }}'
    and positions.source_bit & case positions.word {{ each("when # then word_#", " ") }} end <> 0
{%- endmacro %}
