select * from _store.positions where false
