{# What a rating adds to its item. A graded vote is the rating's place on the scale, from 0 to 1, in the upper half.
   In the lower half it is negative: a quarter of the distance to the middle. So it is never 0. #}
{% macro vote(graded, dataset) -%}
{% if graded and dataset.scale_max > dataset.scale_min -%}
{% set low, range = dataset.scale_min, dataset.scale_max - dataset.scale_min %}
{% set place = "floor((rating - (%s)) * %s + %s) / 1024" % (low | double, (1024 / range) | double, ZERO) %}
if({{ place }} < 0.5e0, ({{ place }} - 0.5e0) / 4, {{ place }})
{%- else -%}
1e0
{%- endif %}
{%- endmacro %}

{# Rounds up to a multiple of 2^-30. Sums of such numbers, and of their products with votes, are exact in any
   order. So ties stay ties, and taking a blocked rater's vote off leaves no trace of it. #}
{% macro exact(value) -%}
(ceil(({{ value }}) * 1073741824e0) / 1073741824e0)
{%- endmacro %}
