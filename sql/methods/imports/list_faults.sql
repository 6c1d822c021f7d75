-- One row: how imported lists fit the split, with an example of each fault.
-- Inputs: rows, hidden
-- Settings: n
with named as (
    select *, concat('user ', user_id, ', item ', item_id) as pair from {{ rows }}
),

lists as (
    select fold, user_key, count(*) as length from {{ rows }} group by fold, user_key
),

overall as (
    select
        list(distinct fold order by fold) as folds,
        count(*) filter (where not has_fold) as rows_without_fold,
        coalesce(
            min('user ' || user_id) filter (where user_key is null), min('item ' || item_id) filter (where item_key is null)
        ) as stranger,
        min(pair) filter (where rank is null or rank % 1 <> 0 or rank = rank_before) as bad_rank,
        min(pair) filter (where score > score_before + {{ ZERO }}) as outscored,
        count(*) filter (where score = score_before and place <= {{ n }} + 1) as tied_rows,
        count(*) filter (where score > score_above) as rising_rows,
        count(*) filter (where score < score_above) as falling_rows,
        count(*) filter (where is_cold) as cold_rows,
        count(*) filter (where is_known) as known_rows,
        min(pair) filter (where is_known) as known_pair,
        count(*) filter (where is_hidden) as hits,
        max(closeness) filter (where is_hidden) as closest_hit
    from named
),

of_hidden as (
    select
        count(distinct hidden.user_key) filter (where lists.length is null) as missing_users,
        count(lists.length) as of_listed_users,
        coalesce(avg((hidden.closeness > overall.closest_hit)::integer), 0) as closer_than_hits
    from {{ hidden }} as hidden
    cross join overall
    left join lists on hidden.fold = lists.fold and hidden.user_key = lists.user_key
),

catalogue as (
    select count(distinct item_key) as items from _store.ratings
)

select
    overall.*,
    of_hidden.missing_users,
    of_hidden.closer_than_hits,
    of_hidden.of_listed_users = overall.hits as holds_every_hidden,
    (select avg(length) from lists) < catalogue.items / 2 as is_selection,
    (select max(length) from lists) as longest,
    (select count(*) from lists where length < {{ n }}) as short_lists,
    (select min(pair) from (select pair from named group by fold, pair having count(*) > 1) as repeats) as repeated_item
from overall
cross join of_hidden
cross join catalogue
