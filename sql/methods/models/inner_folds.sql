{% set seed, share = "inner", none %}
-- One row per known rating, with its inner fold. No run can have this seed, so the folds cut across its split.
select
    known.user_key,
    known.item_key,
    known.rating,
    drawn.fold
from {{ known }} as known
inner join (
    {% include "data/splits/random.sql" %}

) as drawn on known.user_key = drawn.user_key and known.item_key = drawn.item_key
