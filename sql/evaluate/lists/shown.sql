-- One row per segment and item in one method's list for any of the segment's users.
-- Inputs: lists, relevant
select distinct $method as method, users.segment, lists.item_key
from {{ lists }} as lists
inner join (select distinct segment, user_key from {{ relevant }}) as users on lists.user_key = users.user_key
