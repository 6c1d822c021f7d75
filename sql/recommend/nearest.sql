{% set key = none %}
-- One row: the current id that the fewest edits separate from the wanted one.
select {{ kind }}_id
from _store.{{ kind }}_keys
semi join (
    {% include "recommend/present.sql" %}
) as present using ({{ kind }}_key)
order by damerau_levenshtein(lower({{ kind }}_id), lower(trim(left($id, 200)))), {{ kind }}_id
limit 1
