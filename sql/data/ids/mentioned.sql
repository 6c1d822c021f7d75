{% set table, column = mention %}
-- One row if the column has the key.
-- Settings: mention, key
select {{ column }} from {{ table }} where {{ column }} = {{ key }} limit 1
