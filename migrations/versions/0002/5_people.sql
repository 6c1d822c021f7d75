-- The lists that `people --split` measured. Their scores lie with those of other lists.
create table _store.people_lists (
    run_id integer,
    method varchar,
    fold integer,
    user_key integer,
    rank integer,
    target_key integer,
    score double,
    relevant boolean
);

create view people_lists as
select
    stored.run_id,
    stored.method,
    stored.fold,
    sources.user_id,
    stored.rank,
    targets.user_id as target_id,
    stored.score,
    stored.relevant
from _store.people_lists as stored
inner join _store.user_keys as sources on stored.user_key = sources.user_key
inner join _store.user_keys as targets on stored.target_key = targets.user_key;

comment on view people_lists is 'One row per run of people, method, fold, user and rank.';
comment on column people_lists.run_id is 'The run.';
comment on column people_lists.method is 'The method.';
comment on column people_lists.fold is 'The fold whose known edges made the list, from 0.';
comment on column people_lists.user_id is 'A user with a hidden trust edge.';
comment on column people_lists.rank is 'The place in the list, from 1.';
comment on column people_lists.target_id is 'Who is suggested.';
comment on column people_lists.score is 'What orders the list.';
comment on column people_lists.relevant is 'Whether the user has a hidden trust edge to them.';
