-- One row per bad row whose columns are in doubt, and in which the id is a field.
select 1 as found from _store.rejected_rows
where list <> 'items' and (user_id is null or is_shifted) and regexp_matches(content, $field)
