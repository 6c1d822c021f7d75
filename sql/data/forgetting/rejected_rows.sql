-- One row: how many bad rows were deleted, since one of their fields is the user's id.
delete from _store.rejected_rows
where regexp_matches(nfc_normalize(content), $field)
