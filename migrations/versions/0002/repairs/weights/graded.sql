select * from _store.graded where false
