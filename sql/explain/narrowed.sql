-- The rows of one of the evidence's steps that can bear on a single prediction.
select * from (
{{ rows }}
) as whole
where
    rater_key in (select explained_raters.user_key from explained_raters union all select {{ user }})
    {% if step == "raters" %}
    and item_key in (
        select own.item_key from _store.ratings as own where own.user_key = {{ user }} union all select {{ item }}
    )
    {% endif %}
