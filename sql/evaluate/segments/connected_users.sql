-- One row per user with an outgoing edge.
-- Inputs: user_facts
select user_key from {{ user_facts }} where trusts + distrusts > 0
