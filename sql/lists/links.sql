{% from "networks/macros.sql" import decayed, each %}
{% from "lists/macros.sql" import of_batch %}
{% if networks.search(network) %}
{% set weight = decayed("hops", networks.settings) %}
-- One row per user in the batch and user that it trusts or distrusts, unpacked from the masks.
select
    user_key,
    rater_key,
    hops,
    if(sign > 0 and {{ weight }} > {{ threshold | double }} + {{ ZERO }}, {{ weight }}, 0e0) as trust,
    if(sign < 0 and {{ weight }} > {{ ZERO }}, {{ weight }}, 0e0) as distrust
from (
    select
        positions.user_key,
        masks.user_key as rater_key,
        masks.hops,
        case masks.verdict
            {% for verdict, sign in networks.signs(network).items() %}
            when '{{ verdict }}' then {{ sign }}
            {% endfor %}
        end as sign
    from {{ networks.masks }} as masks
    inner join (select * from {{ networks.positions }} where {{ of_batch() }}) as positions
        on masks.block = positions.block
    where
        masks.search = '{{ networks.search(network) }}'
        and positions.source_bit & case positions.word {{ each("when # then word_#", " ") }} end <> 0
) as reached
where sign <> 0
{% else %}
{% include "evidence/pair_links.sql" %}
{% endif %}
