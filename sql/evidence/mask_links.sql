{% from "networks/macros.sql" import each, decayed %}
{% from "evidence/macros.sql" import upper_half %}
{% macro verdicts(network, wanted) -%}
search = '{{ networks.search(network) or network }}' and verdict in (
{%- for verdict, sign in networks.signs(network).items() if sign == wanted %}'{{ verdict }}'{{ ", " if not loop.last }}{% endfor -%}
)
{%- endmacro %}
-- One row per mask word of the batch and user that it reaches: for each network, the bits of the sources that
-- trust and distrust that user. The hops less one are written in binary, one plane of bits per digit.
with slots as (
    select block, word, bit_or(source_bit) as sources
    from {{ networks.positions }}
    where user_key in (select batch_users.user_key from batch_users)
    group by block, word
),

words as (
    select
        masks.block * {{ WORDS }} + slots.word as slot,
        masks.user_key as rater_key,
        masks.search,
        masks.verdict,
        masks.hops,
        slots.sources & case slots.word {{ each("when # then word_#", " ") }} end as mask
    from {{ networks.masks }} as masks
    inner join slots on masks.block = slots.block
    where masks.search in ({% for search in searches %}'{{ search }}'{{ ", " if not loop.last }}{% endfor %})
    {% if "direct" in mask_networks %}
    union all
    -- Edges that all weigh 1 or -1 ride along, which saves a join for every pair.
    select
        positions.block * {{ WORDS }} + positions.word as slot,
        edges.target_key as rater_key,
        'direct' as search,
        if(edges.weight > 0, 'trusted', 'distrusted') as verdict,
        1 as hops,
        positions.source_bit as mask
    from {{ networks.edges }} as edges
    inner join {{ networks.positions }} as positions on edges.source_key = positions.user_key
    where positions.user_key in (select batch_users.user_key from batch_users)
    {% endif %}
)

select
    {% for network in mask_networks %}
    bit_or(if(
        {{ verdicts(network, 1) }} and {{ decayed("hops", networks.settings) }} > {{ threshold | double }} + {{ ZERO }}, mask, 0
    )) as {{ network }}_trusted,
    {% if -1 in networks.signs(network).values() %}
    bit_or(if(
        {{ verdicts(network, -1) }} and {{ decayed("hops", networks.settings) }} > {{ ZERO }}, mask, 0
    )) as {{ network }}_distrusted,
    {% endif %}
    {% endfor %}
    {% for search in searches %}
    {% for plane in range(planes) %}
    bit_or(if(search = '{{ search }}' and (hops - 1) & {{ 2**plane }} <> 0, mask, 0)) as {{ search }}_plane_{{ plane }},
    {% endfor %}
    {% endfor %}
    {{ upper_half("slot") }} + rater_key as link
from words
where mask <> 0
group by slot, rater_key
