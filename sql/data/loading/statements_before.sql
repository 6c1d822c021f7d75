-- One row per statement that was made before the cut, or that has no time if `keep_undated`.
-- Settings: cut, keep_undated
select * from _store.statements
where coalesce(stated_at < timestamp '{{ cut.isoformat(" ") }}', {{ keep_undated }})
