{% from "data/exporting/macros.sql" import unguarded %}
-- One row per row of the test file, which may have come from `export`.
select * replace ({{ unguarded("user") }} as user_id, {{ unguarded("item") }} as item_id)
from given_test
