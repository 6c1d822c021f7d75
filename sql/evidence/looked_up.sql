{% from "evidence/macros.sql" import pair_key %}
-- One row per row of `pairs`, with the columns that a table holds for its user and rater.
-- Inputs: pairs, table
-- Settings: columns, join
select pairs.*, found.{{ columns | join(", found.") }}
from {{ pairs }} as pairs
{{ join }} join {{ table }} as found on {{ pair_key("pairs.user_key", "pairs.rater_key") }} = found.pair
