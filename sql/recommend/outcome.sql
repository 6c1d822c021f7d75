-- One row: whom the lists serve, and what they rest on.
-- Inputs: users, lists
select
    (select count(*) from {{ users }}) as users,
    (select count(distinct user_key) from {{ lists }}) as listed,
    (select count(*) from {{ lists }}) as rows,
    (select count(*) from _store.ratings semi join {{ users }} as users using (user_key)) as ratings
