-- One row per method and hidden edge, with a share in each metric. The shares' mean is the metric, and leaving some
-- out moves it as it would move the metric, to first order. For AUC these are DeLong's components.
-- Inputs: placed
with counted as (
    select
        *,
        (sign = predicted_sign)::integer as is_right,
        count(*) over of_method as hidden,
        count(*) over of_sign as alike,
        -- For the F1 of a sign: twice its hits, and all the mistakes.
        2 * sum(if(sign > 0, is_right, 0)) over of_method as trust_hits,
        2 * sum(if(sign < 0, is_right, 0)) over of_method as distrust_hits,
        sum(1 - is_right) over of_method as wrong
    from {{ placed }} as placed
    window of_method as (partition by method), of_sign as (partition by method, sign)
)

select
    run_methods.position,
    counted.source_key as user_key,
    counted.target_key as item_key,
    counted.is_right as accuracy,
    results.auc + hidden / alike * (rightly_ordered / (hidden - alike) - results.auc) as auc,
    results.macro_f1 + hidden / 2 * (
        {% for kind, sign in [("trust", 1), ("distrust", -1)] %}
        {{ "+" if not loop.first }} (2 * if(counted.sign = {{ sign }}, is_right, 0) * wrong - (1 - is_right) * {{ kind }}_hits)
        / pow({{ kind }}_hits + wrong, 2)
        {% endfor %}
    ) as macro_f1
from counted
inner join _store.run_methods on counted.run_id = run_methods.run_id and counted.method = run_methods.method
inner join _store.sign_results as results on counted.run_id = results.run_id and counted.method = results.method
