{% set hints = ["join order as written", "any row order"] %}
-- The mask rows of a batch of blocks: breadth-first search from many sources at once, one bit each.
with recursive levels as (
    (
        {% include "networks/masks/level_zero.sql" %}

    )
    union all
    (
        {% with frontier = "levels", reached = "recurring.levels" %}
        {% include "networks/masks/next_level.sql" %}
        {% endwith %}

    )
)

select * from (
    {% with levels = "levels" %}
    {% include "networks/masks/verdicts.sql" %}
    {% endwith %}

) as verdicts
