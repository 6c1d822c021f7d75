-- What `predict` stores. A dropped run keeps its row here, so that its id is never used again.
create table _store.runs (
    run_id integer not null,
    started_at timestamp not null,
    methods varchar not null,
    split varchar not null,
    seed bigint not null,
    undated_edges_known boolean not null,
    segment varchar,
    fallback varchar,
    rounded boolean not null,
    top integer,
    horizon integer not null,
    decay varchar not null,
    decay_rate double not null,
    conflicts varchar not null,
    mole_threshold double not null,
    threshold double not null,
    centre varchar not null,
    epsilon double,
    profile_threshold double not null,
    min_stddev double not null,
    min_disagreement double not null,
    min_ratings bigint not null,
    top_connected integer not null,
    scale_min double not null,
    scale_max double not null,
    scale_step double not null,
    ratings_fingerprint varchar not null,
    edges_fingerprint varchar,
    test_fingerprint varchar,
    generated boolean not null,
    has_predictions boolean not null,
    version varchar not null,
    network_seconds double not null,
    seconds double not null,
    dropped boolean not null
);

-- `position` counts from 1, and indexes the list in `_store.predictions`.
create table _store.run_methods (run_id integer not null, position integer not null, method varchar not null);

-- `segment_bit` is the segment's bit in `_store.predictions.segments`.
create table _store.run_segments (run_id integer not null, segment varchar not null, segment_bit bigint not null);

-- A run keeps its own hidden ratings, so it outlives the data.
create table _store.predictions (
    run_id integer not null,
    fold integer not null,
    user_key integer not null,
    item_key integer not null,
    rating double not null,
    segments bigint not null,
    predictions double[] not null
);

create table _store.results (
    run_id integer not null,
    method varchar not null,
    segment varchar not null,
    ratings bigint not null,
    predicted bigint not null,
    coverage double,
    mae double,
    rmse double,
    bias double,
    maue double,
    users bigint not null,
    user_coverage double,
    filled double,
    mae_spread double,
    rmse_spread double,
    coverage_spread double
);

create view runs as
select
    stored.* exclude (dropped),
    md5(concat(stored.ratings_fingerprint, '/', stored.edges_fingerprint)) as data_fingerprint,
    concat(stored.ratings_fingerprint, '/', stored.edges_fingerprint)
    = concat(dataset.ratings_fingerprint, '/', dataset.edges_fingerprint) as current_data
from _store.runs as stored
cross join _store.dataset
where not stored.dropped;

create view predictions as
select
    stored.run_id,
    run_methods.method,
    user_keys.user_id,
    item_keys.item_id,
    stored.rating,
    stored.predictions[run_methods.position] as prediction,
    stored.fold
from _store.predictions as stored
inner join _store.run_methods on stored.run_id = run_methods.run_id
inner join _store.user_keys on stored.user_key = user_keys.user_key
inner join _store.item_keys on stored.item_key = item_keys.item_key;

create view results as select * from _store.results;

comment on view runs is 'One row per predict call and horizon, with every setting.';
comment on column runs.run_id is 'A rising number, never used twice.';
comment on column runs.started_at is 'When the run began, in UTC.';
comment on column runs.methods is 'The methods, separated by commas.';
comment on column runs.split is 'loo, holdout:SHARE, kfold:K, time:DATE or test.';
comment on column runs.seed is 'The seed of a random split.';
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

comment on view predictions is 'One row per run, method and hidden rating.';
comment on column predictions.run_id is 'The run.';
comment on column predictions.method is 'The method.';
comment on column predictions.user_id is 'The user whose rating was hidden.';
comment on column predictions.item_id is 'The item.';
comment on column predictions.rating is 'The hidden rating.';
comment on column predictions.prediction is 'Clamped to the scale. NULL where the method has none.';
comment on column predictions.fold is 'The fold that hid the rating, from 0.';

comment on view results is 'One row per run, method and segment. Folds are pooled.';
comment on column results.run_id is 'The run.';
comment on column results.method is 'The method; A+B is A with the fallback B.';
comment on column results.segment is 'The segment.';
comment on column results.ratings is 'Hidden ratings.';
comment on column results.predicted is 'Hidden ratings with a prediction.';
comment on column results.coverage is 'predicted / ratings.';
comment on column results.mae is 'Mean absolute error.';
comment on column results.rmse is 'Root mean squared error.';
comment on column results.bias is 'Mean of prediction minus rating.';
comment on column results.maue is 'Mean of the MAE of each user.';
comment on column results.users is 'Users with a hidden rating.';
comment on column results.user_coverage is 'Share of those users with a prediction.';
comment on column results.filled is 'Share of the hidden ratings that the fallback predicted.';
comment on column results.mae_spread is 'Sample standard deviation of mae over the folds.';
comment on column results.rmse_spread is 'Sample standard deviation of rmse over the folds.';
comment on column results.coverage_spread is 'Sample standard deviation of coverage over the folds.';
