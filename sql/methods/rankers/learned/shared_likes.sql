{% from "methods/rankers/macros.sql" import exact %}
-- One row per credible like of one of the items, with the weight that its rater gives to a pair of items.
-- Inputs: sample, raters, items
select sample.user_key, sample.item_key, {{ exact("power(raters.likes + 5, -0.5e0)") }} as weight
from {{ sample }} as sample
inner join {{ raters }} as raters on sample.user_key = raters.rater_key
semi join {{ items }} as items on sample.item_key = items.item_key
where sample.is_credible
