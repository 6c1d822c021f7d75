-- One row per user and rank, as served.
select
    {% if everyone %}
    user_keys.user_id,
    {% endif %}
    lists.rank,
    lists.item_id,
    lists.score,
    {% if ranker %}
    lists.support,
    lists.trusted_raters,
    lists.co_raters,
    concat_ws(
        ', ',
        case when lists.trusted_raters > 0 then 'trusted raters' end,
        case when lists.co_raters > 0 then 'co-raters' end,
        case when lists.trusted_raters + lists.co_raters = 0 then 'popularity' end
    ) as basis
    {% else %}
    lists.support
    {% endif %}
from list_rows as lists
inner join _store.user_keys on lists.user_key = user_keys.user_key
order by user_keys.user_id, lists.rank
