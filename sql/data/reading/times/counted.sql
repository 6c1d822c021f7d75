{% set step = 1000 if style.zero else 1 %}
-- One row per row, with its `time` from a count of seconds, days or the like, or NULL.
-- The time moves in steps of a microsecond, but a count of days is only exact to the millisecond.
-- Inputs: rows
-- Settings: style
select
    try(make_timestamp(cast(
        (coalesce(try_cast(time_text as double), try_cast(replace(time_text, ',', '.') as double)) - {{ style.zero | double }})
        * {{ (style.microseconds / step) | double }} as bigint
    ) * {{ step }})) as time,
    *
from {{ rows }} as untimed
