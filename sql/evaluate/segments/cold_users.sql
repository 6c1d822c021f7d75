-- One row per user with 1 to 4 ratings (Massa and Avesani).
-- Inputs: user_facts
select user_key from {{ user_facts }} where ratings between 1 and 4
