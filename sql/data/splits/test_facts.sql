-- One row about the test file.
select
    min(rating) as lowest,
    max(rating) as highest,
    (select count(*) from _store.ratings semi join test_ratings using (user_key, item_key)) as overlap,
    -- Keys never change within a database, and runs are only compared within one.
    md5(concat(count(*), ':', sum(md5_number_lower(concat(user_key, ':', item_key, ':', rating))))) as fingerprint
from test_ratings
