-- One row per user with more than 10 ratings (Massa and Avesani).
-- Inputs: user_facts
select user_key from {{ user_facts }} where ratings > 10
