-- One row per {{ kind }} of a relation.
select distinct {{ kind }}_key from {{ relation }}
