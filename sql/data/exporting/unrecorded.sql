-- One row: whether version 0.1.0 loaded some of the data, and so left no record of its files.
with recorded as (
    select
        count(case when path = '' then 1 end) as unknown_files,
        count(case when input = 'ratings' then 1 end) as rating_files,
        count(case when input <> 'ratings' then 1 end) as edge_files
    from _store.loaded_files
),

former as (
    select count(*) as fingerprints from _store.former_fingerprints
)

select
    recorded.unknown_files > 0
    -- A Spark warehouse is not migrated, and so has no empty paths to tell by.
    or (
        (former.fingerprints > 0 or not coalesce(dataset.portable_fingerprints, false))
        and (
            (dataset.ratings > 0 and recorded.rating_files = 0)
            or (dataset.trust_edges + dataset.distrust_edges > 0 and recorded.edge_files = 0)
        )
    ) as is_unrecorded
from _store.dataset
cross join recorded
cross join former
