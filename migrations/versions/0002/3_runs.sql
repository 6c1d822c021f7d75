alter table _store.runs add column settings varchar;
alter table _store.runs add column sample_users double;
alter table _store.runs add column control varchar;
alter table _store.runs add column shuffle integer;
alter table _store.runs add column shuffle_seed bigint;
alter table _store.runs add column params varchar;
alter table _store.runs add column templates varchar;
alter table _store.runs add column validate double;
alter table _store.runs add column task varchar;

-- The new columns come last, so that the others keep their places.
create or replace view runs as
select
    stored.* exclude (dropped, task, settings, sample_users, control, shuffle, shuffle_seed, params, templates, validate),
    md5(concat(stored.ratings_fingerprint, '/', stored.edges_fingerprint)) as data_fingerprint,
    concat(stored.ratings_fingerprint, '/', stored.edges_fingerprint)
    = concat(dataset.ratings_fingerprint, '/', dataset.edges_fingerprint) as current_data,
    stored.scale_min = 1 and stored.scale_max = 1 as events,
    stored.settings,
    stored.sample_users,
    stored.control,
    stored.shuffle,
    stored.shuffle_seed,
    stored.params,
    stored.templates,
    stored.validate,
    coalesce(stored.task, case when stored.top is null then 'ratings' else 'lists' end) as task
from _store.runs as stored
cross join _store.dataset
where not stored.dropped;

comment on view runs is 'One row per predict call and choice of settings, or per call of signs or people, with every setting.';
comment on column runs.run_id is 'A rising number, never used twice.';
comment on column runs.started_at is 'When the run began, in UTC.';
comment on column runs.methods is 'The methods, separated by commas.';
comment on column runs.split is 'loo, holdout:SHARE, kfold:K, time:DATE, last:N or test.';
comment on column runs.seed is 'The seed of a random split or of a sample of users.';
comment on column runs.undated_edges_known is 'Whether a time split counted edges without a time as known.';
comment on column runs.segment is 'The only segments scored, or NULL for all.';
comment on column runs.fallback is 'The method that filled in missing predictions.';
comment on column runs.rounded is 'Whether predictions were snapped to the steps of the scale.';
comment on column runs.top is 'The length of the lists, in a run that measured lists.';
comment on column runs.horizon is 'The most hops followed.';
comment on column runs.decay is 'linear, none or exponential.';
comment on column runs.decay_rate is 'The factor per hop of the exponential decay.';
comment on column runs.conflicts is 'The conflict rule of signed.';
comment on column runs.mole_threshold is 'The score from which a user passes trust on in moletrust.';
comment on column runs.threshold is 'Trust up to this counted as 0.';
comment on column runs.centre is 'The centre of the Pearson correlation.';
comment on column runs.epsilon is 'How near a rater had to be to earn trust; NULL for a fifth of the range.';
comment on column runs.profile_threshold is 'The earned trust that profile_filtered_cf asks for.';
comment on column runs.min_stddev is 'The least standard deviation of a controversial item.';
comment on column runs.min_disagreement is 'The least disagreement of a controversial item.';
comment on column runs.min_ratings is 'The fewest ratings of a controversial item.';
comment on column runs.top_connected is 'The most users in the segment top_connected.';
comment on column runs.scale_min is 'The bottom of the scale.';
comment on column runs.scale_max is 'The top of the scale.';
comment on column runs.scale_step is 'The step of the scale.';
comment on column runs.ratings_fingerprint is 'A digest of the ratings and their scale.';
comment on column runs.edges_fingerprint is 'A digest of the edges.';
comment on column runs.test_fingerprint is 'A digest of the ratings given with --test.';
comment on column runs.generated is 'Whether the data was generated.';
comment on column runs.has_predictions is 'False after --no-predictions.';
comment on column runs.version is 'The version of trustrec.';
comment on column runs.network_seconds is 'Time spent building networks.';
comment on column runs.seconds is 'Time spent in all.';
comment on column runs.data_fingerprint is 'A digest of the ratings and edges together.';
comment on column runs.current_data is 'False if the run belongs to data that was loaded earlier.';
comment on column runs.task is 'What the run scored: ratings, lists, signs or people.';
comment on column runs.events is 'Whether the data was events, not ratings.';
comment on column runs.sample_users is 'The share or number of users who were scored. NULL for all of them.';
comment on column runs.control is 'How the edges were altered: trust-only, rewired or rewired-distrust. NULL for not at all.';
comment on column runs.shuffle is 'Which shuffle of the edges a control used, from 1.';
comment on column runs.shuffle_seed is 'The seed of that shuffle.';
comment on column runs.params is 'The parameters of each of your own predictors, as JSON.';
comment on column runs.templates is 'NAME:DIGEST for each SQL file of your own. run_templates has their text.';
comment on column runs.validate is 'The share of the training data on which the settings were chosen.';
comment on column runs.settings is 'Every setting, as JSON. NULL in runs of version 0.1.0.';
