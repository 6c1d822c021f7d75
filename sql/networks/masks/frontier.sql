-- One row per block and user that a search reached at one level.
-- Inputs: levels
-- Settings: hops
select * from {{ levels }} where hops = {{ hops }}
