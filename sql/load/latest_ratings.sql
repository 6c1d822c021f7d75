-- One row per user and item: the latest rating.
-- join order: as written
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
