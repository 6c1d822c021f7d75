-- One row per item that has lost over half of its likes since the fit, as when its fans turn out to be fakes.
-- Inputs: fitted, items
select fitted.item_key, fitted.item_key as neighbour_key
from {{ fitted }} as fitted
left join {{ items }} as items on fitted.item_key = items.item_key
where 2 * coalesce(items.likes, 0) < fitted.score
