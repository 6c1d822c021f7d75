-- One row per row of a user's query, with its ids as text. A row whose own user is missing applies to nobody.
-- Inputs: rows
-- Settings: user, item
select {{ user or "null" }}::varchar as user_id, {{ item }}::varchar as item_id
from {{ rows }}
where {{ user or item }} is not null
