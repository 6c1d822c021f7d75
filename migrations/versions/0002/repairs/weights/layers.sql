select * from _store.layers where false
