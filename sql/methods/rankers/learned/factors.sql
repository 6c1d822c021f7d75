-- One row per factorised item: the direction of its factors, their length, and how far a like of it pulls a user.
-- Inputs: solved, items
select
    solved.item_key,
    solved.length,
    solved.length * power(items.likes, -0.25e0) as pull,
    array_value(*columns('^factor_')) as direction
from {{ solved }} as solved
inner join {{ items }} as items on solved.item_key = items.item_key
order by solved.item_key
