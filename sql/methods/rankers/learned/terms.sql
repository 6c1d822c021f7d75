{% from "methods/rankers/learned/macros.sql" import each_term %}
-- One row per candidate, with its terms in an array. An array keeps the query small, and so quick to plan.
-- Inputs: features
-- Settings: scales
select
    user_key,
    item_key,
    [
        {% call(term, evidence, expression) each_term(scales) %}
        {{ expression }},
        {% endcall %}
    ]::double[] as terms,
    activity,
    popularity,
    ratings,
    trusted_count,
    co_rater_count,
    likeness + share_back > 0 as has_similar
from {{ features }} as features
