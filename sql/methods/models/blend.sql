-- One row per target: the mean, the offsets and the fitted correction, back on the ratings' scale.
-- Without a known rating there are no weights.
select
    terms.user_key,
    terms.item_key,
    moments.mean + moments.unit * (
        terms.biases
        {% if weights %}
        + list_inner_product(terms.terms, [{{ weights | map("double") | join(", ") }}])
        {% endif %}
    ) as prediction
from {{ terms }} as terms
cross join {{ model }}_moments as moments
