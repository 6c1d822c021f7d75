{% from "networks/macros.sql" import each, decayed, sign_in %}
-- One row per network, verdict and hop, with its weight and its number of pairs. The networks share one search.
-- Inputs: masks
-- Settings: search, networks, settings
with counts as (
    select search, verdict, hops, sum({{ each("bit_count(word_#)::integer", " + ") }})::bigint as pairs
    from {{ masks }} as masks
    where search = '{{ search }}'
    group by search, verdict, hops
)

{% for network in networks %}
select
    '{{ network.name }}' as network,
    search,
    verdict,
    hops,
    {{ sign_in(network, settings) }} as sign,
    {{ sign_in(network, settings) }} * {{ decayed("hops", settings) }} as weight,
    pairs
from counts
{{ "union all" if not loop.last }}
{% endfor %}
