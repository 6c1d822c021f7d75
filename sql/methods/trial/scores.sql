{% set kept = {"all": "true", "linked": "hops is not null", "similar": "similarity > 0"} %}
-- One row per made-up target, with the formula's value from one set of raters.
select "trial target", (
{{ expression }}
) as score
from trial_pairs
{% if over_raters %}
where rating is null{% for name in raters.split(" or ") %} or {{ kept[name] }}{% endfor %}

group by "trial target", {{ facts | join(", ") }}
{% else %}
where rating is null
{% endif %}
order by 1
