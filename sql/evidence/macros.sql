{# One row per row of `mine` and other known rater of its item: the `columns` of `mine`, and
   the rater's rater_key, rating and deviation. All three routes give the same rows.
   lists: unnests the item's raters, which keeps a target's pairs together and makes their sums much cheaper.
   edges: follows the user's edges, where only those count and they are fewer than the item's raters.
   items: a plain join, which needs nothing prepared. #}
{% macro with_raters(mine, columns, route) -%}
{% set own = columns | join(", ") %}
{% if route == "lists" -%}
(
    select *
    from (
        select
            {{ own }},
            unnest(rater_lists.rater_keys) as rater_key,
            unnest(rater_lists.ratings) as rating,
            unnest(rater_lists.deviations) as deviation
        from rater_lists
        inner join {{ mine }} as mine on rater_lists.item_key = mine.item_key
    ) as unnested
    where rater_key <> user_key
)
{%- else -%}
(
    select {{ own }}, raters.rater_key, raters.rating, raters.deviation
    from raters
    {% if route == "edges" %}
    inner join ({{ mine }} as mine inner join direct_links on mine.user_key = direct_links.user_key)
        on raters.item_key = mine.item_key and raters.rater_key = direct_links.rater_key
    {% else %}
    inner join {{ mine }} as mine on raters.item_key = mine.item_key and raters.rater_key <> mine.user_key
    {% endif %}
)
{%- endif %}
{%- endmacro %}

{# A mean over the known ratings, from their totals. Under leave-one-out the target's own share comes off. #}
{% macro known_count(totals, leave_one_out) -%}
(coalesce({{ totals }}.ratings, 0){{ " - 1" if leave_one_out }})
{%- endmacro %}

{% macro known_mean(totals, leave_one_out) -%}
({{ totals }}.total{{ " - targets.rating" if leave_one_out }}) / nullif({{ known_count(totals, leave_one_out) }}, 0)
{%- endmacro %}

{# Adds `similarity` to a relation of sums over common items: n, x, y, xx, yy and xy. It is Pearson's correlation
   where that is positive, else 0. The column `noise` bounds the rounding that subtractions leave in the sums. #}
{% macro with_similarity(sums, centre) -%}
select
    *,
    case
        when covariance > noise
            and x_spread > 1e-12 * xx + noise
            and y_spread > 1e-12 * yy + noise
            and covariance * covariance > {{ ZERO }} * {{ ZERO }} * x_spread * y_spread
            and n >= 2
            then covariance / sqrt(x_spread * y_spread)
        else 0e0
    end as similarity
from (
    select
        *,
        {% if centre == "co-rated" %}
        xy - x_centre * y as covariance,
        xx - x_centre * x as x_spread,
        yy - y * y / n as y_spread
    from (select *, x / n as x_centre from {{ sums }}) as centred
        {% else %}
        xy - x_centre * y - y_centre * (x - n * x_centre) as covariance,
        xx - x_centre * (2 * x - n * x_centre) as x_spread,
        yy - y_centre * (2 * y - n * y_centre) as y_spread
    from {{ sums }}
        {% endif %}
) as moments
{%- endmacro %}

{# Two keys as one number, which joins and groups faster. #}
{% macro upper_half(key) -%}
({{ key }})::bigint * 4294967296
{%- endmacro %}

{# O'Donovan and Smyth: a rater is right about a user's rating if their deviations lie within epsilon. #}
{% macro is_right(epsilon) -%}
(abs(deviation - own_deviation) <= {{ epsilon | double }} + {{ ZERO }})::integer
{%- endmacro %}
