-- One row per known rating, with its vote. In the upper half of the scale, that is its place on the scale from 0 to 1.
-- In the lower half it is negative: a quarter of the distance to the middle. So it is never 0.
-- Inputs: known
-- Settings: dataset
with placed as (
    select
        *,
        floor(
            (rating - ({{ dataset.scale_min | double }})) * {{ (1024 / (dataset.scale_max - dataset.scale_min)) | double }}
            + {{ ZERO }}
        ) / 1024 as place
    from {{ known }} as known
)

select * exclude (place), if(place < 0.5e0, (place - 0.5e0) / 4, place) as vote from placed
