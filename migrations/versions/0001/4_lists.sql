-- What `predict --top` stores.
create table _store.lists (
    run_id integer not null,
    method varchar not null,
    fold integer not null,
    user_key integer not null,
    rank integer not null,
    item_key integer not null,
    score double not null,
    support bigint not null,
    relevant boolean not null
);

create table _store.list_scores (
    run_id integer not null,
    method varchar not null,
    segment varchar not null,
    fold integer not null,
    user_key integer not null,
    listed integer not null,
    relevant integer not null,
    hits integer not null,
    recall double not null,
    ndcg double not null
);

create table _store.list_results (
    run_id integer not null,
    method varchar not null,
    segment varchar not null,
    users bigint not null,
    recall double,
    ndcg double,
    catalogue_coverage double,
    user_coverage double
);

create view lists as
select
    stored.run_id,
    stored.method,
    stored.fold,
    user_keys.user_id,
    stored.rank,
    item_keys.item_id,
    stored.score,
    stored.support,
    stored.relevant
from _store.lists as stored
inner join _store.user_keys on stored.user_key = user_keys.user_key
inner join _store.item_keys on stored.item_key = item_keys.item_key;

create view list_scores as
select
    stored.run_id,
    stored.method,
    stored.segment,
    stored.fold,
    user_keys.user_id,
    stored.listed,
    stored.relevant,
    stored.hits,
    stored.recall,
    stored.ndcg
from _store.list_scores as stored
inner join _store.user_keys on stored.user_key = user_keys.user_key;

create view list_results as select * from _store.list_results;

comment on view lists is 'One row per run, method, fold, user and rank of the lists that were measured.';
comment on column lists.run_id is 'The run.';
comment on column lists.method is 'The ranker or predictor.';
comment on column lists.fold is 'The fold whose known ratings made the list, from 0.';
comment on column lists.user_id is 'A user with a relevant hidden item.';
comment on column lists.rank is 'The place in the list, from 1.';
comment on column lists.item_id is 'The item.';
comment on column lists.score is 'The score of a ranker, or the predicted rating.';
comment on column lists.support is 'How many raters of the item count in the score.';
comment on column lists.relevant is 'Whether its hidden rating is scored, and in the top quarter of the scale.';

comment on view list_scores is 'One row per run, method, segment, fold and user with a relevant hidden item there.';
comment on column list_scores.run_id is 'The run.';
comment on column list_scores.method is 'The ranker or predictor.';
comment on column list_scores.segment is 'The segment whose hidden ratings count as relevant.';
comment on column list_scores.fold is 'The fold, from 0.';
comment on column list_scores.user_id is 'The user.';
comment on column list_scores.listed is 'The length of the list, which is short where few items have a score.';
comment on column list_scores.relevant is 'Hidden ratings in the top quarter of the scale.';
comment on column list_scores.hits is 'Relevant items in the list.';
comment on column list_scores.recall is 'hits / relevant.';
comment on column list_scores.ndcg is 'Discounted gain of the hits, as a share of that of the best possible list.';

comment on view list_results is 'One row per run that measured lists, method and segment. Folds are pooled.';
comment on column list_results.run_id is 'The run. runs.top has the length of its lists.';
comment on column list_results.method is 'The ranker or predictor.';
comment on column list_results.segment is 'The segment.';
comment on column list_results.users is 'Users with a relevant hidden item, once for each fold in which they have one.';
comment on column list_results.recall is 'Mean of their recall. An empty list scores 0.';
comment on column list_results.ndcg is 'Mean of their NDCG, with binary gains.';
comment on column list_results.catalogue_coverage is 'Share of the known items that are in any of their lists.';
comment on column list_results.user_coverage is 'Share of them whose list is not empty.';
