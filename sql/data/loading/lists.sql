-- One row per stored list of edges.
select list, count(*) as statements from _store.statements group by list order by list desc
