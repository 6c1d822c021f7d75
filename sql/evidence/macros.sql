{# Joins each row of `mine` (user_key, item_key) to the other known raters of its item, as `raters`.
   Where only direct edges count, it may be cheaper to follow the user's edges than to list the item's raters. #}
{% macro with_raters(mine, by_edges) -%}
{% if by_edges -%}
raters
    inner join (
        select {{ mine }}.*, direct_links.rater_key from {{ mine }} inner join direct_links using (user_key)
    ) as mine on raters.item_key = mine.item_key and raters.rater_key = mine.rater_key
{%- else -%}
raters
    inner join {{ mine }} as mine on raters.item_key = mine.item_key and raters.rater_key <> mine.user_key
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
(abs(raters.deviation - mine.deviation) <= {{ epsilon | double }} + {{ ZERO }})::integer
{%- endmacro %}
