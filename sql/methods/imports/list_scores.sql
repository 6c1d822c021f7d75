-- One row per user and item in the imported lists of a fold, with a score that keeps their order.
-- Inputs: rows
-- Settings: fold
select user_key, item_key, -place::double as score, 0::bigint as support
from {{ rows }}
where fold = {{ fold }} and not is_cold
