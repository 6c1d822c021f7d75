{% from "methods/rankers/macros.sql" import exact %}
-- One row per user in the batch and rater with a say of its own. A row without a rater holds everybody's say.
-- Alone, every rater counts once. On a network a rater counts by its trust, and the others only break ties.
select user_key, null::integer as rater_key, {{ exact("1e-12") if network else "1e0" }} as say, 'crowd' as role
from batch_users
{% if network %}
union all
select user_key, rater_key, {{ exact("trust") }} as say, 'trusted' as role
from list_links
where trust > 0
{% endif %}
