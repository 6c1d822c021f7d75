-- One row per distinct pair: those with a rating, those without, or all.
select distinct user_key, item_key, rating
from given_pairs
{% if rated is not none %}
where rating is {{ "not " if rated }}null
{% endif %}
