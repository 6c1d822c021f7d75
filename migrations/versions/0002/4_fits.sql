-- What `fit` stores. A fit's own tables lie in the schema _fits, and `tables` names them, as JSON.
create schema _fits;

create table _store.fits (
    fit_id integer,
    method varchar,
    fitted_at timestamp,
    ratings bigint,
    trust_edges bigint,
    distrust_edges bigint,
    scale_min double,
    scale_max double,
    ratings_fingerprint varchar,
    edges_fingerprint varchar,
    settings varchar,
    facts varchar,
    tables varchar
);

create view fits as
select
    stored.method,
    stored.fitted_at,
    stored.ratings,
    stored.trust_edges,
    stored.distrust_edges,
    concat(stored.ratings_fingerprint, '/', stored.edges_fingerprint)
    = concat(dataset.ratings_fingerprint, '/', dataset.edges_fingerprint) as current_data
from _store.fits as stored
cross join _store.dataset;

comment on view fits is 'One row per method with a stored fit.';
comment on column fits.method is 'The ranker or model.';
comment on column fits.fitted_at is 'When it was fitted, in UTC.';
comment on column fits.ratings is 'How many ratings were loaded then.';
comment on column fits.trust_edges is 'How many trust edges were loaded then.';
comment on column fits.distrust_edges is 'How many distrust edges were loaded then.';
comment on column fits.current_data is 'False if the data has changed since. The fit still serves.';
