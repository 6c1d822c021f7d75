-- One row per given table of `_store`, with the number of row groups that hold it.
-- Settings: tables
{% for table in tables %}
{{ "union all" if not loop.first }}
select '{{ table }}' as name, count(distinct row_group_id) as row_groups
from pragma_storage_info('_store.{{ table }}')
{% endfor %}
