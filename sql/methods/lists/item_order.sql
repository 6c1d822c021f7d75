-- One row per item, with a score that orders the items as every user's predictions do.
-- Inputs: scores
select item_key, coalesce(score, '-infinity'::double) as score from {{ scores }}
