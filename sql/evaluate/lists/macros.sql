{# Whether a rating lies in the top quarter of the scale. Every event does. #}
{% macro is_relevant(rating, dataset) -%}
{{ rating }} >= {{ (dataset.scale_max - (dataset.scale_max - dataset.scale_min) / 4) | double }} - {{ ZERO }}
{%- endmacro %}
