{% from "evidence/macros.sql" import pair_key %}
{% set hints = ["join order as written"] %}
-- One row per user of the batch and rater who matters: all that is the same for every item that the two share.
-- Inputs: pairs
-- Settings: columns
select {{ pair_key("user_key", "rater_key") }} as pair, {{ columns | join(", ") }} from {{ pairs }} as pairs
