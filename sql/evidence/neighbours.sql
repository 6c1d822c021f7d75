{% set hints = ["join order as written"] %}
{% from "evidence/macros.sql" import with_raters, with_similarity, is_right, upper_half %}
{% set earns = "earned_trust" in uses %}
-- One row per user in the batch and rater with enough items in common. x is the user's rating, y the rater's.
-- Under leave-one-out it keeps the sums, from which each target takes its own share; otherwise the correlation.
-- Given a range of `keys`, it takes those users instead, and each pair of users only one way round.
with own as (
    select known.*{{ ", known.rating - user_totals.total / user_totals.ratings as deviation" if earns }}
    from (
        select user_key, item_key, rating
        from {{ known }}
        {% if keys %}
        where user_key between {{ keys.first }} and {{ keys.last }}
        {% else %}
        where user_key in (select batch_users.user_key from batch_users)
        {% endif %}
    ) as known
    {% if earns %}
    inner join user_totals on known.user_key = user_totals.user_key
    {% endif %}
),

{% set columns = ["mine.user_key", "mine.rating as own_rating"] + (["mine.deviation as own_deviation"] if earns else []) %}
sums as (
    select
        user_key,
        rater_key,
        {% if earns %}
        sum({{ is_right(epsilon) }})::bigint as hits,
        {% endif %}
        count(*)::double as n,
        sum(own_rating) as x,
        sum(rating) as y,
        sum(own_rating * own_rating) as xx,
        sum(rating * rating) as yy,
        sum(own_rating * rating) as xy
    from {{ with_raters("own", columns, route) }} as met
    {% if keys %}
    where rater_key > user_key
    {% endif %}
    group by user_key, rater_key
),

kept as (
    select
        sums.*,
        {% if centre == "overall" %}
        mine.total / mine.ratings as x_centre,
        theirs.total / theirs.ratings as y_centre,
        {% endif %}
        1e-14 * (xx + yy) as noise
    from sums
    {% if centre == "overall" %}
    inner join user_totals as mine on sums.user_key = mine.user_key
    inner join user_totals as theirs on sums.rater_key = theirs.user_key
    {% endif %}
    {% if not earns %}
    where n >= {{ 3 if leave_one_out else 2 }}
    {% if centre == "co-rated" %}
        -- Ratings without variance have none when one is left out, either.
        and xx - x * x / n > 1e-14 * xx and yy - y * y / n > 1e-14 * yy
    {% endif %}
    {% endif %}
)

{% set pair = "" if keys else ", %s + rater_key as pair" % upper_half("user_key") %}
{% if leave_one_out %}
select *{{ pair }} from kept
{% else %}
select user_key, rater_key, similarity{{ pair }}{{ ", hits, n" if earns }}
from (
    {{ with_similarity("kept", centre) }}
) as correlated
{% if not earns %}
where similarity > 0
{% endif %}
{% endif %}
