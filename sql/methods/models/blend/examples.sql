-- One row per two terms: the sum of their products over an inner fold. The last term is what the
-- offsets missed, so these are both sides of the normal equations.
-- Inputs: terms, hidden, moments
with examples as (
    select
        terms.user_key,
        list_append(terms.terms, (hidden.rating - moments.mean) / moments.unit - terms.biases) as terms
    from {{ terms }} as terms
    inner join {{ hidden }} as hidden on terms.user_key = hidden.user_key and terms.item_key = hidden.item_key
    cross join {{ moments }} as moments
),

blocks as (
    select list(terms) as examples
    from examples
    group by user_key % 32
),

-- Turned into one list per term, a block's sums are inner products, which are fast.
transposed as materialized (
    select list_transform(examples[1], lambda _, term: list_transform(examples, lambda x: x[term])) as terms
    from blocks
),

matrices as (
    select
        flatten(
            list_transform(terms, lambda x: list_transform(terms, lambda y: list_inner_product(x, y)))
        ) as products
    from transposed
)

select sum(product) as total
from matrices, unnest(products) with ordinality as cells (product, cell)
group by cell
order by cell
