-- One row: the current id that the fewest edits separate from the wanted one.
-- Inputs: current
-- Settings: kind
select {{ kind }}_id
from _store.{{ kind }}_keys
semi join {{ current }} as present using ({{ kind }}_key)
order by damerau_levenshtein(lower({{ kind }}_id), lower(trim(left($id, 200)))), {{ kind }}_id
limit 1
