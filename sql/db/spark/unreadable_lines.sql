-- One row: the first line that is not UTF-8, and the first that leaves a quote open.
-- Inputs: lines
-- Settings: quoted
select
    min(line) filter (where not is_valid_utf8(c0)) as not_unicode,
    min(line) filter (where {{ quoted }} and contains(c0, '"') and exists(
        regexp_extract_all(c0 || :separator, :field, 1),
        field -> startswith(ltrim(field), '"') and not field rlike :quoted
    )) as open_quote
from {{ lines }}
