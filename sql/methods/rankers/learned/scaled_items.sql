-- One row per item with enough likes, and the factor that takes its popularity out of a likeness. The draw breaks ties.
-- Inputs: items
-- Settings: fewest, most
select item_key, (1 + draw * 1e-9) / sqrt(likes + 1) as scale
from {{ items }}
where likes >= {{ fewest }}
order by likes desc, draw
limit {{ most }}
