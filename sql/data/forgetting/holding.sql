-- One row per row of a table in whose column the id stands.
-- Inputs: table
-- Settings: column
select 1 as found from {{ table }} as searched
where regexp_matches(cast(searched.{{ column }} as varchar), $pattern)
