{% set hints = ["join order as written"] %}
-- One row per user and item: the latest rating.
-- Inputs: keyed, superseded
select keyed.user_key, keyed.item_key, keyed.rating, keyed.rated_at
from {{ keyed }} as keyed
anti join {{ superseded }} as superseded
    on
        keyed.user_key = superseded.user_key
        and keyed.item_key = superseded.item_key
        and keyed.position = superseded.position
