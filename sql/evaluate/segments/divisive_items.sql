-- One row per item whose ratings vary widely: Massa and Avesani's "controversial items".
-- Inputs: item_facts
select item_key from {{ item_facts }} where sample_stddev > 1.5 + {{ ZERO }}
