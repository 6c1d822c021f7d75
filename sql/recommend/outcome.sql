-- One row: whom the lists serve, and what they rest on.
select
    (select count(*) from served_users) as users,
    (select count(distinct user_key) from list_rows) as listed,
    (select count(*) from list_rows) as rows,
    (select count(*) from _store.ratings semi join served_users using (user_key)) as ratings
