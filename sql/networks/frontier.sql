-- One row per block and user that a search reached at one level.
select * from levels where hops = {{ hops }}
