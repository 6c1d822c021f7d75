-- One row per rater of a blockbuster, with its place in a queue. The order is by a hash of the id, and so the same for
-- every blockbuster: the raters at the front of one queue are also near the front of their others.
-- Inputs: known, items, distrusted
-- Settings: most
select item_key, user_key, row_number() over (partition by item_key order by md5(user_id)) as place
from {{ known }} as known
semi join (select item_key from {{ items }} where ratings > {{ most }}) as blockbusters using (item_key)
anti join {{ distrusted }} as distrusted using (user_key)
inner join _store.user_keys using (user_key)
order by place
