-- One row: how many bad rows of the user were deleted. Where a row's columns are in doubt, the id counts in any field.
-- A number does not, since it may be somebody else's rating or item: it counts only where users usually stand.
delete from _store.rejected_rows
where
    -- A CSV export puts an apostrophe before some ids.
    $id in (user_id, target_id) or '''' || $id in (user_id, target_id)
    or case
        when list = 'items' then false
        when try_cast($id as double) is null
            then (user_id is null or is_shifted) and regexp_matches(nfc_normalize(content), $field)
        when user_id is null
            then regexp_matches(content, concat('(?m)^', if(list = 'ratings', '', '([^,;|\s:]*[,;|\s:]+)?'), '["\s]*', $start))
    end
