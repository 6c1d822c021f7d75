-- What `signs` stores. Its runs need no ratings.
alter table _store.runs alter column scale_min drop not null;
alter table _store.runs alter column scale_max drop not null;
alter table _store.runs alter column scale_step drop not null;
alter table _store.runs alter column ratings_fingerprint drop not null;

create table _store.sign_predictions (
    run_id integer,
    method varchar,
    fold integer,
    source_key integer,
    target_key integer,
    sign integer,
    score double,
    predicted_sign integer
);

create table _store.sign_results (
    run_id integer,
    method varchar,
    auc double,
    macro_f1 double,
    accuracy double,
    coverage double,
    covered_accuracy double,
    edges bigint,
    distrust_edges bigint
);

create view sign_predictions as
select
    stored.run_id,
    stored.method,
    sources.user_id as source_id,
    targets.user_id as target_id,
    stored.sign,
    stored.predicted_sign,
    stored.score,
    case when stored.method = 'fitted' then (1 + stored.score) / 2 end as probability,
    stored.fold
from _store.sign_predictions as stored
inner join _store.user_keys as sources on stored.source_key = sources.user_key
inner join _store.user_keys as targets on stored.target_key = targets.user_key;

create view sign_results as select * from _store.sign_results;

comment on view sign_predictions is 'One row per run of signs, method and hidden edge.';
comment on column sign_predictions.run_id is 'The run.';
comment on column sign_predictions.method is 'The method.';
comment on column sign_predictions.source_id is 'Who stated the hidden edge.';
comment on column sign_predictions.target_id is 'Whom it is about.';
comment on column sign_predictions.sign is 'The hidden sign: 1 for trust, -1 for distrust.';
comment on column sign_predictions.predicted_sign is '-1 where the score is negative, else 1.';
comment on column sign_predictions.score is 'From -1 to 1; of a network, its weight. NULL where the method has none.';
comment on column sign_predictions.probability is 'The probability of trust. Only the method fitted has one.';
comment on column sign_predictions.fold is 'The fold that hid the edge, from 0.';

comment on view sign_results is 'One row per run of signs and method. Folds are pooled.';
comment on column sign_results.run_id is 'The run.';
comment on column sign_results.method is 'The method.';
comment on column sign_results.auc is 'The chance that a trust edge scores above a distrust edge. No score counts as 0.';
comment on column sign_results.macro_f1 is 'The mean of the F1 of trust and the F1 of distrust.';
comment on column sign_results.accuracy is 'Share of the hidden edges whose sign is predicted rightly.';
comment on column sign_results.coverage is 'Share of the hidden edges with a score.';
comment on column sign_results.covered_accuracy is 'The accuracy on the edges with a score.';
comment on column sign_results.edges is 'Hidden edges.';
comment on column sign_results.distrust_edges is 'Those of them that are distrust.';
