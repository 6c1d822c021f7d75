-- Drops a table or an index that definitions.sql listed.
drop {{ kind }} _store."{{ name | replace('"', '""') }}"
