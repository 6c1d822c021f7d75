-- One row per member of a user's own segment, by key.
-- Inputs: members
-- Settings: kinds
select distinct {{ kinds | join("_key, ") }}_key
from (select {% for kind in kinds %}{{ kind }}_id::varchar as {{ kind }}_id, {% endfor %}from {{ members }}) as members
{% for kind in kinds %}
inner join _store.{{ kind }}_keys using ({{ kind }}_id)
{% endfor %}
