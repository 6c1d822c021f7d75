{% from "networks/macros.sql" import each, decayed, sign_in %}
-- One row per verdict and hop of a network, with its weight and its number of pairs.
-- Inputs: masks
-- Settings: network, settings
select
    '{{ network.name }}' as network,
    search,
    verdict,
    hops,
    {{ sign_in(network, settings) }} as sign,
    {{ sign_in(network, settings) }} * {{ decayed("hops", settings) }} as weight,
    sum({{ each("bit_count(word_#)::integer", " + ") }})::bigint as pairs
from {{ masks }} as masks
where search = '{{ network.search }}'
group by search, verdict, hops
