-- The first rows of the query.
select * from (
{{ rows }}
) as exported
limit {{ most }}
