select * exclude (edges_fingerprint), md5(concat(edges_fingerprint, ' rescaled')) as edges_fingerprint from _store.dataset
