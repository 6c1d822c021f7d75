{% from "networks/macros.sql" import decayed, sign_in %}
{% from "networks/trust_rule.sql" import trust, distrust %}
{% set searches = networks | map(attribute="search") | unique | list %}
-- One row per mask word of the batch and rater whom it reaches. A plane holds one fact for the word's 64 users:
-- whether each trusts the rater, distrusts the rater, or has a 1 in some binary digit of its hops less one.
-- Inputs: masks, edges, slots
-- Settings: networks, digits, settings, threshold
with words as (
    select block, word, slot, bit_or(source_bit) as sources from {{ slots }} as slots group by block, word, slot
),

reached as (
    {% for word in range(WORDS) %}
    select words.slot, user_key as rater_key, search, verdict, hops, 0e0 as edge, words.sources & word_{{ word }} as mask
    from {{ masks }} as masks
    inner join words on masks.block = words.block and words.word = {{ word }}
    where word_{{ word }} <> 0 and search in ('{{ searches | join("', '") }}')
    union all
    {% endfor %}
    select slots.slot, edges.target_key, 'direct', null, 1, edges.weight, slots.source_bit
    from {{ edges }} as edges
    inner join {{ slots }} as slots on edges.source_key = slots.user_key
),

weighted as (
    select
        {% for network in networks %}
        if(search = '{{ network.search }}', {{ sign_in(network, settings) }}, 0) * {{ decayed("hops", settings) }}
            as {{ network.name }}_weight,
        {% endfor %}
        edge as direct_weight,
        *
    from reached
    where mask <> 0
)

select
    {% for name in (networks | map(attribute="name") | list) + ["direct"] %}
    bit_or(if({{ trust(name ~ "_weight", threshold) }} > 0, mask, 0)) as {{ name }}_trusted,
    bit_or(if({{ distrust(name ~ "_weight") }} > 0, mask, 0)) as {{ name }}_distrusted,
    {% endfor %}
    {% for search in searches %}
    {% for digit in range(digits) %}
    bit_or(if(search = '{{ search }}' and (hops - 1) & {{ 2**digit }} <> 0, mask, 0)) as {{ search }}_hops_{{ digit }},
    {% endfor %}
    {% endfor %}
    bit_or(mask) as linked,
    slot,
    slot + rater_key as link
from weighted
group by slot, rater_key
