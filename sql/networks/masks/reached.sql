{% from "networks/macros.sql" import each, decayed, sign_in %}
-- One row per source and user that it reaches, unpacked from the masks.
-- Inputs: masks, positions, sources
-- Settings: network, settings
select
    positions.user_key as source_key,
    masks.user_key as target_key,
    hops,
    verdict,
    nullif({{ sign_in(network, settings) }}, 0) * {{ decayed("hops", settings) }} as weight,
    verdict in ('trusted', 'doubted') as expanded
from {{ masks }} as masks
inner join (
    select * from {{ positions }} where user_key in (select sources.user_key from {{ sources }} as sources)
) as positions on masks.block = positions.block
where
    masks.search = '{{ network.search }}'
    and positions.source_bit & case positions.word {{ each("when # then word_#", " ") }} end <> 0
