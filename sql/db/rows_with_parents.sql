{% from "db/macros.sql" import has_parents %}
-- One row per waiting row whose foreign keys all lead to rows of the database `fresh`.
-- Inputs: waiting
-- Settings: foreign_keys, fresh
select * from {{ waiting }} as waiting
where {{ has_parents(foreign_keys, fresh) }}
