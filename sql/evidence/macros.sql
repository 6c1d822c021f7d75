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

{# Pearson's correlation where it is positive, else 0, from sums of squares and products about the centre.
   `noise` bounds the rounding left in those by the subtractions that made them. #}
{% macro positive_correlation(xy, xx, yy, raw_xx, raw_yy, noise) -%}
case
    when {{ xy }} > {{ noise }}
        and {{ xx }} > 1e-12 * {{ raw_xx }} + {{ noise }}
        and {{ yy }} > 1e-12 * {{ raw_yy }} + {{ noise }}
        and {{ xy }} > {{ ZERO }} * sqrt(abs({{ xx }} * {{ yy }}))
        then {{ xy }} / sqrt({{ xx }} * {{ yy }})
    else 0e0
end
{%- endmacro %}

{# The same from plain sums, about the common items' means or about the users' own. #}
{% macro pearson(centre, n, x, y, xx, yy, xy, noise, mine, theirs) -%}
{% if centre == "co-rated" -%}
{{ positive_correlation(
    "(%s - %s * %s / %s)" % (xy, x, y, n),
    "(%s - %s * %s / %s)" % (xx, x, x, n),
    "(%s - %s * %s / %s)" % (yy, y, y, n),
    xx, yy, noise) }}
{%- else -%}
{{ positive_correlation(
    "(%s - %s * %s - %s * (%s - %s * %s))" % (xy, mine, y, theirs, x, n, mine),
    "(%s - %s * (2 * %s - %s * %s))" % (xx, mine, x, n, mine),
    "(%s - %s * (2 * %s - %s * %s))" % (yy, theirs, y, n, theirs),
    xx, yy, noise) }}
{%- endif %}
{%- endmacro %}

{# O'Donovan and Smyth: a rater is right about a user's rating if their deviations lie within epsilon. #}
{% macro is_right(epsilon) -%}
(abs(raters.deviation - mine.deviation) <= {{ epsilon | double }} + {{ ZERO }})::integer
{%- endmacro %}
