{% from "networks/macros.sql" import each, decayed %}
{% macro verdicts(network, wanted) -%}
search = '{{ networks.search(network) }}' and verdict in (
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
)

select
    {% for network in mask_networks %}
    bit_or(if(
        {{ verdicts(network, 1) }} and {{ decayed("hops", networks.settings) }} > {{ threshold | double }} + {{ ZERO }}, mask, 0
    )) as {{ network }}_trusted,
    {% if network == "signed" %}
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
    slot,
    rater_key
from words
where mask <> 0
group by slot, rater_key
