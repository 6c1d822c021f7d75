-- One row per made-up target and rater, with every column that a predictor may use.
-- Place 0 is the row without a rater that each target has. Some targets have no other.
with drawn as (
    select target, place, (target * 7919 + place * place * 104729 + target * place * 31) % 1009 as draw
    from range(60) as targets (target)
    cross join range(12) as places (place)
    where place <= target % 12
)

select
    target as "trial target",
    if(target % 7 = 0, null, 1.5e0 + target % 4) as user_mean,
    if(target % 12 = 0, null, 2.2e0 + target % 3) as item_mean,
    3.1e0 as global_mean,
    target % 7 * 9 as user_ratings,
    target % 12 as item_ratings,
    raters.* exclude (target, place)
from drawn
left join (
    select
        target,
        place,
        place::integer as rater_key,
        1e0 + draw % 5 as rating,
        draw % 11 / 2.5e0 - 2 as deviation,
        if(draw % 4 < 2, 1e0 + draw % 3, null) as hops,
        if(draw % 4 = 0, 1 - draw % 3 / 3e0, 0e0) as trust,
        if(draw % 4 = 1, 1 - draw % 3 / 3e0, 0e0) as distrust,
        greatest(draw % 13 / 8e0 - 0.5e0, 0e0) as similarity,
        draw % 7 / 6e0 as earned_trust,
        draw % 17 as trusted_by,
        draw % 19 // 4 as distrusted_by
    from drawn
    where place > 0
) as raters using (target, place)
