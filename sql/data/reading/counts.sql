{% from "data/reading/macros.sql" import has %}
-- One row: what became of the source's rows.
-- Inputs: rows
-- Settings: ids, marks
select
    count(*) - count(remark) + count(*) filter (where remark = 'misprint') as rows,
    count(*) filter (where remark = 'comment') as comments,
    count(*) filter (where remark = 'misprint') as misprints,
    count(*) filter (where remark = 'bad') as bad_rows,
    count(*) filter (where {{ has(marks, "N") }} and remark is null and (
{% for id in ids %}
        {{ "or " if not loop.first }}{{ id }} = 'NULL' or {{ id }} = 'NA'
{% endfor %}
    )) as placeholder_ids,
    count(*) filter (where {{ has(marks, "'") }} and (
{% for id in ids %}
        {{ "or " if not loop.first }}contains({{ id }}, '''')
{% endfor %}
    )) as apostrophes
from {{ rows }}
