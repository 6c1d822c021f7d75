-- One row per rated item, with the facts that were loaded about it. This is the view `items`.
-- Inputs: rated
-- Settings: columns, has_titles
select
    rated.* exclude (item_key){{ "," if has_titles or columns }}
{% if has_titles %}
    item_facts.title{{ "," if columns }}
{% endif %}
{% for name, kind in columns %}
{% set cell = "json_extract_string(item_facts.others, '$.\"%s\"')" % name %}
    try_cast({{ "nullif(lower(%s), 'nan')" % cell if kind in ("bigint", "double") else cell }} as {{ kind }}) as "{{ name }}"{{ "," if not loop.last }}
{% endfor %}
from {{ rated }} as rated
left join _store.item_facts on rated.item_id = item_facts.item_id
