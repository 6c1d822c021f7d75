-- One row per candidate, with its score. What the blocked like can only lower it.
-- Inputs: contributions
-- Settings: weights
select
    user_key,
    item_key,
    round(
        {% for term in weights if not term.startswith("blocked") %}
        by_{{ term }} +
        {% endfor %}
        {{ "least(by_blocked_root + by_blocked_log, 0)" if "blocked_root" in weights else 0 }},
        5
    ) as score,
    greatest(ratings, trusted_count)::bigint as support,
    trusted_count::bigint as trusted_raters,
    co_rater_count::bigint as co_raters,
    case
        when trusted_count > 0 and co_rater_count > 0 then 'trusted raters, co-raters'
        when trusted_count > 0 then 'trusted raters'
        when co_rater_count > 0 then 'co-raters'
        when likeness + share_back > 0 then 'similar items'
        else 'popularity'
    end as basis
from {{ contributions }} as contributions
