-- No rows: it removes a fit with its tables.
-- Settings: fit_id, tables
{% for table in tables %}
drop table {{ table }};
{% endfor %}
delete from _store.fits where fit_id = {{ fit_id }}
