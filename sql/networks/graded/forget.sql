-- One row fewer for each that is stored of a graded network.
-- Settings: network
{% for table in ("graded", "layers", "networks") %}
delete from _store.{{ table }} where network = '{{ network }}';
{% endfor %}
