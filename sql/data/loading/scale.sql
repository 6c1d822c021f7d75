-- One row: the scale and its step, as given or else from the stored ratings.
-- Inputs: rating_values
-- Settings: bounds, step
with seen as (
    select rating from {{ rating_values }} as rating_values
),

ends as (
    select
        {{ bounds[0] | double if bounds else "min(rating)" }} as scale_min,
        {{ bounds[1] | double if bounds else "max(rating)" }} as scale_max,
        min(rating) as lowest,
        max(rating) as highest
    from seen
),

-- More than 21 values cannot lie on 21 levels, so a few are enough to tell.
points as (
    select distinct round(rating, 9) as point
    from (
        select rating from seen
        union all
        select scale_min from ends
        union all
        select scale_max from ends
    ) as candidates
    limit 22
),

gaps as (
    select min(higher.point - lower.point) as smallest
    from points as lower
    inner join points as higher on lower.point < higher.point
),

grid as (
    select ends.*, round((ends.scale_max - ends.scale_min) / gaps.smallest) as steps
    from ends
    cross join gaps
),

fit as (
    select
        bool_and(
            abs(
                (points.point - grid.scale_min)
                - round((points.point - grid.scale_min) / gaps.smallest) * (grid.scale_max - grid.scale_min) / grid.steps
            ) <= 2 * {{ ZERO }}
        ) as on_levels
    from points
    cross join grid
    cross join gaps
)

select
    grid.scale_min,
    grid.scale_max,
    coalesce(
        {{ step | double if step else "null" }},
        (grid.scale_max - grid.scale_min)
        / case when fit.on_levels and grid.steps between 2 and 20 then grid.steps else 4 end
    ) as scale_step,
    grid.lowest < grid.scale_min - {{ ZERO }} or grid.highest > grid.scale_max + {{ ZERO }} as off_scale
from grid
cross join fit
