-- One row about a test file: its range, how its ids meet those of the data, and a fingerprint.
-- Inputs: test, users, items
select
    {% for kind, loaded in [("user", users), ("item", items)] %}
    count(*) filter (where {{ kind }}_key in (from {{ loaded }})) as known_{{ kind }}s,
    (select min({{ kind }}_id) from _store.{{ kind }}_keys semi join {{ test }} as test using ({{ kind }}_key))
        as {{ kind }}_example,
    (select {{ kind }}_id from _store.{{ kind }}_keys where {{ kind }}_key = (select min({{ kind }}_key) from _store.ratings))
        as loaded_{{ kind }}_example,
    {% endfor %}
    min(rating) as lowest,
    max(rating) as highest,
    (select count(*) from _store.ratings semi join {{ test }} as test using (user_key, item_key)) as overlap,
    -- Keys never change within a database, and runs are only compared within one.
    md5(concat(count(*), ':', sum(md5_number_lower(concat(user_key, ':', item_key, ':', rating))))) as fingerprint
from {{ test }} as test
