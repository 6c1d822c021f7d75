{% from "networks/macros.sql" import each, decayed %}
-- One row per network, verdict and hop of one search, with its weight and its number of pairs.
with meanings (network, verdict, sign) as (
    values
    {% for network, verdict, sign in meanings %}
    ('{{ network }}', '{{ verdict }}', {{ sign }}){{ "," if not loop.last }}
    {% endfor %}
),

counted as (
    select search, verdict, hops, sum({{ each("bit_count(word_#)::integer", " + ") }})::bigint as pairs
    from _store.masks
    where search = '{{ search }}'
    group by search, verdict, hops
)

select meanings.network, counted.*, meanings.sign, meanings.sign * {{ decayed("counted.hops", settings) }} as weight
from counted
inner join meanings on counted.verdict = meanings.verdict
