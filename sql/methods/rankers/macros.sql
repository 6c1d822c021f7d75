{# Rounds up to a multiple of 2^-30. Sums of such numbers, and of their products with votes, are exact in any
   order. So ties stay ties, and taking a blocked rater's vote off leaves no trace of it. #}
{% macro exact(value) -%}
(ceil(({{ value }}) * 1073741824e0) / 1073741824e0)
{%- endmacro %}
