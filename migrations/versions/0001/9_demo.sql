-- The fingerprints of what `demo` loaded. It replaces no other data.
create table _store.demo (ratings_fingerprint varchar, edges_fingerprint varchar);
