-- One row per hidden rating of an inner fold: the terms of the regression, and after them what the offsets missed.
-- Inputs: terms, hidden, moments
select list_append(terms.terms, (hidden.rating - moments.mean) / moments.unit - terms.biases) as example
from {{ terms }} as terms
inner join {{ hidden }} as hidden on terms.user_key = hidden.user_key and terms.item_key = hidden.item_key
cross join {{ moments }} as moments
