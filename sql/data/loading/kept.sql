-- One row per stored row that does not belong to a list being replaced.
select * from {{ relation }}
{% if replaced %}
where list not in ('{{ replaced | join("', '") }}')
{% endif %}
