-- Format 0001 stored likes as ratings on a scale of 1 to 1. Each becomes one event.
select 'Every stored rating is 1, so they now count as events, such as likes.' as note
from _store.dataset
where scale_min = 1 and scale_max = 1
