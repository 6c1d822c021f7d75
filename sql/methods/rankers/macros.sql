{# Rounds up to a multiple of 2^-bits. Sums of such numbers, and of their products with votes, are exact in any
   order. So ties stay ties, and taking a blocked rater's vote off leaves no trace of it. #}
{% macro exact(value, bits=30) -%}
(ceil(({{ value }}) * {{ 2 ** bits }}e0) / {{ 2 ** bits }}e0)
{%- endmacro %}

{# A number from 0 to 1 that follows from a text alone. #}
{% macro draw(text) -%}
(md5_number_lower({{ text }})::double / 18446744073709551616e0)
{%- endmacro %}
