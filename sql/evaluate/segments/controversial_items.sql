-- One row per item with both spread and disagreement (Victor, definitions 1 and 2).
-- Inputs: item_facts
-- Settings: settings
select item_key
from {{ item_facts }}
where
    stddev >= {{ settings.min_stddev | double }} - {{ ZERO }}
    and disagreement >= {{ settings.min_disagreement | double }} - {{ ZERO }}
    and ratings >= {{ settings.min_ratings }}
