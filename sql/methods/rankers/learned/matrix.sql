-- One row per cell of the matrix to factorise. Rows and columns are numbered by the draws, and so by the ids alone.
-- Inputs: sample, raters, items
-- Settings: most
with columns as (
    select item_key, likes, row_number() over (order by likes desc, draw) - 1 as place
    from {{ items }}
    where likes > 2
    qualify place < {{ most }}
),

rows as (
    select rater_key, likes, row_number() over (order by draw) - 1 as place from {{ raters }} where likes > 1
)

select
    rows.place::integer as row_place,
    columns.place::integer as column_place,
    columns.item_key,
    power(rows.likes, -0.5e0) * power(columns.likes, -0.25e0) as cell
from {{ sample }} as sample
inner join columns on sample.item_key = columns.item_key
inner join rows on sample.user_key = rows.rater_key
where sample.is_credible
