{% set hints = ["join order as written"] %}
{% from "methods/rankers/macros.sql" import exact %}
-- One row per account among those that users with few follows choose most, with its share of their choices.
-- Each follower divides 1 among its follows.
-- Inputs: sample, raters, items
with chosen as (
    select sample.item_key, sum({{ exact("1 / raters.likes", 20) }}) as choices
    from {{ sample }} as sample
    inner join {{ raters }} as raters on sample.user_key = raters.rater_key
    inner join {{ items }} as items on sample.item_key = items.item_key
    where sample.is_credible
    group by sample.item_key, items.draw
    order by choices desc, items.draw asc
    limit 50
)

select item_key, {{ exact("choices / sum(choices) over ()") }} as first_choice from chosen
