-- One row: what became of the source's rows.
select
    count(*) - count(remark) + count(*) filter (where remark = 'misprint') as rows,
    count(*) filter (where remark = 'comment') as comments,
    count(*) filter (where remark = 'misprint') as misprints,
    count(*) filter (where remark = 'bad') as bad_rows,
{% if "placeholder" in marks %}
    count(*) filter (where remark is null and (
{% for role in shape.required if role.is_id %}
        {{ "or " if not loop.first }}{{ role.field }} = 'NULL' or {{ role.field }} = 'NA'
{% endfor %}
    )) as placeholder_ids,
{% endif %}
    min(rowid) filter (where remark = 'bad') - min(rowid) as rows_before_bad,
    max(rowid) filter (where remark = 'bad') = max(rowid) filter (where remark is distinct from 'blank') as ends_badly,
    min(value) filter (where remark is null) < 0 and max(value) filter (where remark is null) > 0 as both_signs
from {{ rows }}
