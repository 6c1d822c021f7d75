{# The macros that a predictor may use. `depth` is the most hops in the network. #}

{# No value where the denominator is 0. #}
{% macro ratio(numerator, denominator) -%}
case when abs({{ denominator }}) > {{ ZERO }} then ({{ numerator }}) / ({{ denominator }}) end
{%- endmacro %}

{% macro weighted_mean(value, by) -%}
{{ ratio("sum((" ~ by ~ ") * (" ~ value ~ "))", "sum(" ~ by ~ ")") }}
{%- endmacro %}

{# A sum over the trusted raters with the fewest hops. One sum per level is faster, until the levels are many. #}
{% macro nearest_sum(value) -%}
{% if depth <= 8 -%}
case
{% for level in range(1, depth + 1) %}
{% set counts = "(trust > 0 and hops = %d)::tinyint::double" % level %}
    when sum((trust) * {{ counts }}) > 0 then sum(({{ value }}) * {{ counts }})
{% endfor %}
end
{%- else -%}
list_reduce(
    list({'level': hops, 'total': {{ value }}}) filter (where trust > 0),
    lambda best, next: case
        when next.level < best.level then next
        when next.level = best.level then {'level': best.level, 'total': best.total + next.total}
        else best
    end
).total
{%- endif %}
{%- endmacro %}
