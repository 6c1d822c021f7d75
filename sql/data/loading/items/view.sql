-- One row per rated item, with the facts that were loaded about it. This is the view `items`.
-- Inputs: rated
-- Settings: columns, has_titles
select
    rated.* exclude (item_key){{ "," if has_titles or columns }}
{% if has_titles %}
    item_facts.title{{ "," if columns }}
{% endif %}
{% for name, kind in columns %}
    cast(json_extract_string(item_facts.others, '$."{{ name }}"') as {{ kind }}) as "{{ name }}"{{ "," if not loop.last }}
{% endfor %}
from {{ rated }} as rated
left join _store.item_facts on rated.item_id = item_facts.item_id
