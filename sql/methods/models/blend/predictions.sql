-- One row per target: the mean, the offsets and the fitted correction, back on the ratings' scale.
-- Without a known rating there are no weights.
-- Inputs: terms, moments
-- Settings: weights
select
    terms.user_key,
    terms.item_key,
    moments.mean + moments.unit * (
        terms.biases + list_inner_product(terms.terms[:{{ weights | length }}], [{{ weights | map("double") | join(", ") }}]::double[])
    ) as prediction
from {{ terms }} as terms
cross join {{ moments }} as moments
