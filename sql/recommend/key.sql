-- One row if the id was ever loaded.
select {{ kind }}_key from _store.{{ kind }}_keys where {{ kind }}_id = $id
