{# DuckDB's arg_max keeps fewer than a million rows of a group. #}
{% macro at_most(rows) %}{{ [rows, 999999] | min }}{% endmacro %}

{# The terms of the score, each with the evidence that it comes from. Every piece of evidence is measured
   against its typical size, and enters as a root and as a logarithm. Both are 0 without that evidence. The likes of
   the blocked have one term, whose sign can then be fixed. #}
{% macro each_term(scales) %}
{% for name, scale in scales.items() %}
{{ caller(name ~ "_root", name, "sqrt(%s / %s)" % (name, scale | double)) }}
{{ caller(name ~ "_log", name, "ln(1 + %s / %s)" % (name, (scale / 8) | double)) if name != "blocked" }}
{% endfor %}
{{ caller("co_rater_count", "co_raters", "ln(1 + co_rater_count)") }}
{{ caller("trusted_count", "trusted", "ln(1 + trusted_count)") }}
{{ caller("cosine", "factors", "cosine") }}
{{ caller("cosine_squared", "factors", "cosine * greatest(cosine, 0)") }}
{{ caller("low_rank", "factors", "low_rank") }}
{{ caller("popularity", "popularity", "popularity") }}
{{ caller("popularity_gap", "popularity", "popularity_gap * popularity_gap") }}
{{ caller("mean_vote", "popularity", "mean_vote") }}
{{ caller("trend", "popularity", "trend") }}
{% endmacro %}
