-- One row per item with fewer than 5 ratings (Massa and Avesani).
-- Inputs: item_facts
select item_key from {{ item_facts }} where ratings < 5
