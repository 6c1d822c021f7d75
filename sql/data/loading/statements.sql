-- One row per edge of one table as it was read, repeats included, in the columns of _store.statements.
-- Inputs: given
-- Settings: input, first_position, unweighted
select
    '{{ input }}' as list,
    given.position + cast({{ first_position }} as bigint) as position,
    sources.user_key as source_key,
    targets.user_key as target_key,
    given.value as stated_weight,
    given.time as stated_at,
    {{ unweighted }} as unweighted
from {{ given }} as given
inner join _store.user_keys as sources on given.source_id = sources.user_id
inner join _store.user_keys as targets on given.target_id = targets.user_id
