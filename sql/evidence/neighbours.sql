{% from "evidence/macros.sql" import with_raters, pearson, is_right %}
-- One row per user in the batch and rater with enough items in common. x is the user's rating, y the rater's.
-- Under leave-one-out it keeps the sums, from which each target takes its own share; otherwise the correlation.
-- join order: as written
with own as (
    select item_key, rater_key as user_key, rating, deviation
    from raters
    where rater_key in (select batch_users.user_key from batch_users)
),

sums as (
    select
        mine.user_key,
        raters.rater_key,
        {% if "earned_trust" in uses %}
        sum({{ is_right(epsilon) }})::bigint as hits,
        {% endif %}
        count(*)::double as n,
        sum(mine.rating) as x,
        sum(raters.rating) as y,
        sum(mine.rating * mine.rating) as xx,
        sum(raters.rating * raters.rating) as yy,
        sum(mine.rating * raters.rating) as xy
    from {{ with_raters("own", by_edges) }}
    group by mine.user_key, raters.rater_key
),

{% set fewest = 3 if leave_one_out else 2 %}
centred as (
    select
        sums.*,
        {% if centre == "overall" %}
        mine.total / mine.ratings as user_mean,
        theirs.total / theirs.ratings as rater_mean,
        {% endif %}
        1e-14 * (xx + yy) as noise
    from sums
    {% if centre == "overall" %}
    inner join user_totals as mine on sums.user_key = mine.user_key
    inner join user_totals as theirs on sums.rater_key = theirs.user_key
    {% endif %}
    {% if "earned_trust" not in uses %}
    where n >= {{ fewest }}
    {% if centre == "co-rated" %}
        -- Ratings without variance have none when one is left out, either.
        and xx - x * x / n > 1e-14 * xx and yy - y * y / n > 1e-14 * yy
    {% endif %}
    {% endif %}
)

{% if leave_one_out %}
select * from centred
{% else %}
select *
from (
    select
        user_key,
        rater_key,
        {% if "earned_trust" in uses %}
        hits,
        n,
        {% endif %}
        if(n >= 2, {{ pearson(centre, "n", "x", "y", "xx", "yy", "xy", "noise", "user_mean", "rater_mean") }}, 0e0)
            as similarity
    from centred
) as correlated
{% if "earned_trust" not in uses %}
where similarity > 0
{% endif %}
{% endif %}
