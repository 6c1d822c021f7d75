-- The user's own SQL behind a run, and the scores by which its settings were chosen.
create table _store.run_templates (
    run_id integer not null,
    kind varchar not null,
    name varchar not null,
    digest varchar not null,
    text varchar not null
);

create table _store.validations (
    run_id integer not null,
    method varchar not null,
    settings varchar not null,
    seed bigint not null,
    metric varchar not null,
    score double,
    scored bigint not null,
    chosen boolean not null
);

create view run_templates as select * from _store.run_templates;

create view validations as select * from _store.validations;

comment on view run_templates is 'One row per run and SQL file of your own that it used.';
comment on column run_templates.run_id is 'The run.';
comment on column run_templates.kind is 'predictor, network or segment.';
comment on column run_templates.name is 'The name of the file, without .sql.';
comment on column run_templates.digest is 'The start of the SHA-256 of the text. It tells versions of one name apart.';
comment on column run_templates.text is 'The text of the file at the time of the run.';

comment on view validations is 'One row per method and choice of settings that predict --validate tried.';
comment on column validations.run_id is 'The run that scored the winner on the test data.';
comment on column validations.method is 'The method.';
comment on column validations.settings is 'The values of the settings and parameters that varied, as JSON.';
comment on column validations.seed is 'The seed that drew the validation data.';
comment on column validations.metric is 'rmse or ndcg.';
comment on column validations.score is 'Its value on the validation data. NULL where nothing could be scored.';
comment on column validations.scored is 'The ratings behind an RMSE, or the users behind an NDCG.';
comment on column validations.chosen is 'Whether these settings won.';
