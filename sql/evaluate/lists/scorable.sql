{% from "evaluate/lists/macros.sql" import is_relevant %}
-- One row per hidden rating that a list could find, with its user.
-- Inputs: hidden
-- Settings: dataset
select hidden.user_key from {{ hidden }} as hidden where {{ is_relevant("hidden.rating", dataset) }}
