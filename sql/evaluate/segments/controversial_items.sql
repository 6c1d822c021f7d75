-- One row per item with both spread and disagreement (Victor, definitions 1 and 2).
select item_key
from item_facts
where
    stddev >= {{ segment_settings.min_stddev | double }} - {{ ZERO }}
    and disagreement >= {{ segment_settings.min_disagreement | double }} - {{ ZERO }}
    and ratings >= {{ segment_settings.min_ratings }}
