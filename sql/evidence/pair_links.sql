-- One row per user in the batch and user it reaches, in a network with one row per pair.
select
    source_key as user_key,
    target_key as rater_key,
    {{ 1 if network == "direct" else "hops" }} as hops,
    case when weight > {{ threshold | double }} + {{ ZERO }} then weight else 0e0 end as trust,
    case when weight < -{{ ZERO }} then -weight else 0e0 end as distrust
from {{ networks.edges if network == "direct" else networks.graded }}
where
    source_key in (select batch_users.user_key from batch_users)
    {% if network != "direct" %}
    and network = '{{ network }}'
    {% endif %}
