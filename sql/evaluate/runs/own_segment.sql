-- One row per member of a user's own segment, by key.
select distinct {% for kind in kinds %}{{ kind }}_keys.{{ kind }}_key{{ ", " if not loop.last }}{% endfor %}

from {{ members }} as members
{% for kind in kinds %}
inner join _store.{{ kind }}_keys on members.{{ kind }}_id::varchar = {{ kind }}_keys.{{ kind }}_id
{% endfor %}
