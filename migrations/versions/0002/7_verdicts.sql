-- What `study` stores.
create table _store.verdicts (
    task varchar,
    question varchar,
    segment varchar,
    verdict varchar,
    gain double,
    low double,
    high double,
    shuffled_gain double,
    mae_gain double,
    adjusted_p double,
    users bigint,
    items bigint,
    same_as varchar,
    method varchar,
    metric varchar,
    score_with double,
    score_without double,
    study integer,
    position integer,
    run_id integer,
    without_run integer,
    runs varchar
);

-- A verdict goes when a run that it compares is dropped.
create view verdicts as
select stored.*, runs.current_data
from _store.verdicts as stored
inner join runs on stored.run_id = runs.run_id
inner join runs as others on stored.without_run = others.run_id;

comment on view verdicts is 'One row per study, task, question and segment: whether the edges help.';
comment on column verdicts.task is 'ratings or lists.';
comment on column verdicts.question is 'trust or distrust. Distrust is measured on top of trust.';
comment on column verdicts.segment is 'The segment.';
comment on column verdicts.verdict is 'One of: helps / hurts / mixed / degrees only / gain, cause unclear / no clear effect / cannot tell.';
comment on column verdicts.gain is 'How much better the score is with the edges, as a share of the score without. Below 0 it is worse.';
comment on column verdicts.low is 'The lower end of the 95% interval of gain.';
comment on column verdicts.high is 'The upper end of that interval.';
comment on column verdicts.shuffled_gain is 'The mean gain with three shuffles of the edges. NULL where none were run.';
comment on column verdicts.mae_gain is 'The gain in MAE, for ratings.';
comment on column verdicts.adjusted_p is 'The p-value of gain, corrected for the number of verdicts in the study.';
comment on column verdicts.users is 'The users who were scored.';
comment on column verdicts.items is 'The items that were scored, in a segment of items.';
comment on column verdicts.same_as is 'An earlier segment that holds the same ratings, and whose figures these are.';
comment on column verdicts.method is 'The method on the network.';
comment on column verdicts.metric is 'rmse or ndcg.';
comment on column verdicts.score_with is 'That metric with the edges.';
comment on column verdicts.score_without is 'That metric without them.';
comment on column verdicts.study is 'The study, by the number of its first run.';
comment on column verdicts.position is 'The place of the row in its study, from 0.';
comment on column verdicts.run_id is 'The run with the edges.';
comment on column verdicts.without_run is 'The run without them.';
comment on column verdicts.runs is 'Those two runs and the shuffled ones, separated by commas.';
comment on column verdicts.current_data is 'False if the study belongs to data that was loaded earlier.';
