-- One row per edge that a fold of a random split hides, or per edge that it knows.
-- Inputs: drawn
-- Settings: split, fold, hides
select source_key, target_key, weight, stated_at
from {{ drawn }} as drawn
where (draw < {{ split.share | double }} and floor(draw * {{ split.folds }}) = {{ fold }}) = {{ hides }}
