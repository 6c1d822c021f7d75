select * from _store.masks where false
