-- One row per user with more than 4 ratings that vary widely (Massa and Avesani).
-- Inputs: user_facts
select user_key from {{ user_facts }} where ratings > 4 and stddev > 1.5 + {{ ZERO }}
