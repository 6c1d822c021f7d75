{% set hints = ["join order as written", "any row order"] %}
-- The mask rows of a batch of blocks: breadth-first search from many sources at once, one bit each.
with recursive levels as (
    (
        {% include "networks/level_zero.sql" %}

    )
    union all
    (
        {% with frontier = "levels", reached = "recurring.levels" %}
        {% include "networks/next_level.sql" %}
        {% endwith %}

    )
)

select * from (
    {% include "networks/verdicts.sql" %}

) as verdicts
