{% from "evidence/macros.sql" import pair_key %}
-- One row per target and other rater, with the columns of the two as neighbours.
-- Inputs: pairs, neighbours
-- Settings: columns, join
select pairs.*, neighbours.{{ columns | join(", neighbours.") }}
from {{ pairs }} as pairs
{{ join }} join {{ neighbours }} as neighbours on {{ pair_key("pairs.user_key", "pairs.rater_key") }} = neighbours.pair
