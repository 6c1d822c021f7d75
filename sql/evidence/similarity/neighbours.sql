{% from "evidence/macros.sql" import pair_key %}
{% set hints = ["join order as written"] %}
-- One row per user of the batch and neighbour, with one key for the two.
-- Inputs: neighbours
select {{ pair_key("user_key", "rater_key") }} as pair, * from {{ neighbours }} as neighbours
