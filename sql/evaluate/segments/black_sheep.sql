-- One row per user with more than 4 ratings that lie far from the items' means (Massa and Avesani).
-- Inputs: ratings, item_facts
select rated.user_key
from {{ ratings }} as rated
inner join {{ item_facts }} as item_facts on rated.item_key = item_facts.item_key
group by rated.user_key
having count(*) > 4 and avg(abs(rated.rating - item_facts.mean)) > 1 + {{ ZERO }}
