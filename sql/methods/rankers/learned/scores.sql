-- One row per candidate, with its score. A term's weight varies with the user's activity and the item's popularity.
-- Inputs: terms
-- Settings: base, by_activity, by_popularity
select
    user_key,
    item_key,
    round(
        list_inner_product(terms, '{{ base }}'::double[])
        + activity * list_inner_product(terms, '{{ by_activity }}'::double[])
        + popularity * list_inner_product(terms, '{{ by_popularity }}'::double[]),
        5
    ) as score,
    greatest(ratings, trusted_count)::bigint as support,
    trusted_count::bigint as trusted_raters,
    co_rater_count::bigint as co_raters,
    case
        when trusted_count > 0 and co_rater_count > 0 then 'trusted raters, co-raters'
        when trusted_count > 0 then 'trusted raters'
        when co_rater_count > 0 then 'co-raters'
        when has_similar then 'similar items'
        else 'popularity'
    end as basis
from {{ terms }} as termed
