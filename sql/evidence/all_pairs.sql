-- One row: the number of ordered pairs of users who rated the same item.
select coalesce(sum(ratings * (ratings - 1)), 0)::bigint as pairs from item_totals
