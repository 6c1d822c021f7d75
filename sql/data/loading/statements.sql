-- One row per edge as it was read, repeats included, after those that are kept.
select list, position, source_key, target_key, stated_weight, stated_at from kept_statements
{% for list in lists %}
union all
select
    '{{ list }}' as list,
    given.position + (select coalesce(max(position) + 1, 0) from kept_statements) as position,
    sources.user_key as source_key,
    targets.user_key as target_key,
    given.value as stated_weight,
    given.time as stated_at
from given_{{ list }} as given
inner join _store.user_keys as sources on given.source_id = sources.user_id
inner join _store.user_keys as targets on given.target_id = targets.user_id
{% endfor %}
