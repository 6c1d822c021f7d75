-- One row per stored input of edges, trust first.
select list as input, count(*) as statements from _store.statements group by list order by list desc
