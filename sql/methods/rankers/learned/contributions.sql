{% from "methods/rankers/learned/macros.sql" import each_term %}
-- One row per candidate, with what each term adds to its score. A term's weight varies with the user's activity and
-- the item's popularity.
-- Inputs: features
-- Settings: scales, weights
select
    {% call(term, part, expression) each_term(scales) %}
    {% set base, by_activity, by_popularity = weights[term] | map("double") %}
    {{ expression }} * ({{ base }} + {{ by_activity }} * activity + {{ by_popularity }} * popularity) as by_{{ term }},
    {% endcall %}
    *
from {{ features }} as features
