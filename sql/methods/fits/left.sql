-- One row: the share of a fit's witnesses that are still loaded.
-- Inputs: witnesses, known
select count(*) / nullif((select count(*) from {{ witnesses }}), 0) as share
from {{ known }} as known
semi join {{ witnesses }} as witnesses using (user_key, item_key)
