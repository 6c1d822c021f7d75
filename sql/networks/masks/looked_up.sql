{% set hints = ["join order as written"] %}
{% from "networks/macros.sql" import each, decayed, sign_in %}
-- One row per given pair whose source reaches its target. Only that source's bit is read.
-- Inputs: masks, positions, pairs
-- Settings: network, settings
with wanted as (
    select pairs.source_key, pairs.target_key, positions.block, positions.word, positions.source_bit
    from {{ pairs }} as pairs
    inner join {{ positions }} as positions on pairs.source_key = positions.user_key
)

select
    wanted.source_key,
    wanted.target_key,
    nullif({{ sign_in(network, settings) }}, 0) * {{ decayed("hops", settings) }} as weight
from {{ masks }} as masks
inner join wanted on masks.block = wanted.block and masks.user_key = wanted.target_key
where
    masks.search = '{{ network.search }}'
    and wanted.source_bit & case wanted.word {{ each("when # then word_#", " ") }} end <> 0
