{% from "lists/macros.sql" import best %}
-- One row per user in the batch and rank.
-- join order: as written
{{ best("list_scored", "item", wish.n) }}
