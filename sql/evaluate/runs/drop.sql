-- Removes what a run stored. Its row stays behind, marked, to keep its id taken.
-- Settings: run_id
{% for table in ["sign_predictions", "sign_results", "people_lists"] + [
    "predictions", "results", "lists", "list_scores", "list_item_scores", "list_results",
    "run_methods", "run_segments", "run_templates", "validations"
] %}
delete from _store.{{ table }} where run_id = {{ run_id }};
{% endfor %}
update _store.runs set dropped = true where run_id = {{ run_id }}
