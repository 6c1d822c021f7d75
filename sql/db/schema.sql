-- The schema of the stored tables, and the table in which Alembic keeps the format.
-- Settings: revision
create schema if not exists _store;
create table _store.alembic_version (version_num varchar(32) not null);
insert into _store.alembic_version values ('{{ revision }}');
