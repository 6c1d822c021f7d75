{% from "db/macros.sql" import has_parents %}
-- Deletes the waiting rows whose foreign keys all lead to rows of the database `fresh`.
-- Inputs: waiting
-- Settings: foreign_keys, fresh
delete from {{ waiting }} as waiting
where {{ has_parents(foreign_keys, fresh) }}
