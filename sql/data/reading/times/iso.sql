-- One row per row, with its `time` in UTC from ISO 8601, or NULL.
-- Inputs: rows
select
    case
        when strlen(time_text) <= 12 or not regexp_matches(time_text, '^\d{8}T|:\d\d(\.\d+)? *[-+A-Za-z]')
            then try_cast(time_text as timestamp)
        -- The zone must be an offset or a place. An abbreviation such as BST has several meanings.
        when regexp_matches(time_text, '\d ?(Z|UTC|GMT|[-+]\d\d(:?\d\d)?|[A-Za-z]+/\S+)$')
            then timezone('UTC', try_cast(regexp_replace(
                regexp_replace(time_text, '^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)', '\1-\2-\3 \4:\5:\6'),
                ' (Z|[-+][\d:]+)$',
                '\1'
            ) as timestamptz))
        else try_cast(nullif(
            regexp_replace(time_text, '^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)$', '\1-\2-\3 \4:\5:\6'), time_text
        ) as timestamp)
    end as time,
    *
from {{ rows }} as untimed
