-- One row: how an import differs from the hidden ratings, with an example of each fault.
-- Inputs: rows, hidden
with pairs as (
    select
        concat('user ', user_id, ', item ', item_id) as pair,
        count(rating) > 0 as is_hidden,
        count(distinct prediction) > 1 as is_contradicted
    from {{ rows }}
    group by user_id, item_id
),

overall as (
    select
        count(*) as rows,
        max(block) as blocks,
        count(distinct stated_fold) as stated_folds,
        avg(prediction) as mean,
        avg(prediction) not between (select scale_min from _store.dataset) and (select scale_max from _store.dataset)
            as is_off_scale,
        count(distinct (block, fold)) > max(block) as blocks_mix,
        count(distinct (stated_fold, fold)) filter (where stated_fold is not null) > count(distinct stated_fold)
            as stated_folds_mix,
        bool_and(prediction is not distinct from rating) and min(rating) < max(rating) as is_truth
    from {{ rows }}
)

select
    count(*) filter (where not is_hidden) as strangers,
    min(pair) filter (where not is_hidden) as stranger,
    min(pair) filter (where is_contradicted) as contradiction,
    count(*) as pairs,
    (select count(*) from {{ hidden }} as hidden) - count(*) as missing,
    overall.*
from pairs
cross join overall
group by all
