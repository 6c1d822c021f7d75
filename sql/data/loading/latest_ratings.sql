{% set hints = ["join order as written"] %}
-- One row per user and item: the latest rating.
-- A load has `staged` the two steps below as tables. Alone, this resolves `given_ratings` in one query.
{% if staged is not defined %}
{% set timed, append, in_order, any_superseded = true, false, false, true %}
with keyed_ratings as (
{% include "data/loading/keyed_ratings.sql" %}

),

superseded_ratings as (
{% include "data/loading/superseded_ratings.sql" %}

)

{% endif %}
select
    keyed.user_key,
    keyed.item_key,
    keyed.rating,
    {{ "keyed.rated_at" if timed else "cast(null as timestamp)" }} as rated_at
from keyed_ratings as keyed
{% if any_superseded %}
anti join superseded_ratings as superseded
    on
        keyed.user_key = superseded.user_key
        and keyed.item_key = superseded.item_key
        and keyed.position = superseded.position
{% endif %}
