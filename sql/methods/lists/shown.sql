-- One row per segment and item in one method's list for any of the segment's users.
select distinct $method as method, users.segment, lists.item_key
from list_rows as lists
inner join (select distinct segment, user_key from list_relevant) as users on lists.user_key = users.user_key
