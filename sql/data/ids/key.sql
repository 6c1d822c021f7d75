-- One row if the id was ever loaded.
-- Settings: kind
select {{ kind }}_key from _store.{{ kind }}_keys where {{ kind }}_id = $id
