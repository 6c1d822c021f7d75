{% from "networks/macros.sql" import decayed %}
{% from "unpacking.sql" import unpacked %}
{% from "methods/lists/macros.sql" import of_batch %}
{% if networks.search(network) %}
{% set weight = decayed("hops", networks.settings) %}
-- One row per user in the batch and user that it trusts or distrusts, unpacked from the masks.
select
    source_key as user_key,
    target_key as rater_key,
    hops,
    if(sign > 0 and {{ weight }} > {{ threshold | double }} + {{ ZERO }}, {{ weight }}, 0e0) as trust,
    if(sign < 0 and {{ weight }} > {{ ZERO }}, {{ weight }}, 0e0) as distrust
from (
    {{ unpacked(networks, network, of_batch()) | indent }}
) as reached
where sign <> 0
{% else %}
{% include "evidence/pair_links.sql" %}
{% endif %}
