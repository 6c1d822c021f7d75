{% from "evidence/macros.sql" import pair_key %}
{% set hints = ["join order as written"] %}
-- One row per user of the batch and rater, with one key for the two, by which looked_up.sql finds the columns.
-- Inputs: rows
-- Settings: columns
select {{ pair_key("user_key", "rater_key") }} as pair, {{ columns | join(", ") }} from {{ rows }} as pairs
