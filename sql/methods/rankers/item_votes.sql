{% set hints = ["dense group keys"] %}
-- One row per known item, with the sum of everybody's votes.
-- Inputs: votes
select item_key, count(*) as ratings, sum(vote) as score from {{ votes }} as votes group by item_key
