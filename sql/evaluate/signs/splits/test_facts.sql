-- One row about a test file: how its edges meet the loaded ones, and a fingerprint.
-- Inputs: test, given, users
select
    count(*) filter (where source_key in (from {{ users }}) or target_key in (from {{ users }})) as related,
    (select count(*) from _store.edges semi join {{ test }} as test using (source_key, target_key)) as overlap,
    (select count(*) from {{ given }} as given where given.value = 0) as zeros,
    count(*) filter (where weight < 0) as distrust,
    md5(concat(count(*), ':', sum(md5_number_lower(concat(source_key, ':', target_key, ':', weight > 0)))))
        as fingerprint
from {{ test }} as test
