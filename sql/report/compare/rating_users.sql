-- One row per pair of methods, segment and user. The cases are hidden ratings, and the totals absolute errors.
-- Inputs: sums
-- Settings: pairs
{% for pair in range(pairs) %}
{{ "union all" if not loop.first }}
select
    {{ pair }} as pair,
    segment,
    cases,
    cases_a_{{ pair }} as cases_a,
    cases_b_{{ pair }} as cases_b,
    shared_{{ pair }} as shared,
    total_a_{{ pair }} as total_a,
    total_b_{{ pair }} as total_b
from {{ sums }} as sums
{% endfor %}
