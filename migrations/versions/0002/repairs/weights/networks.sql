select * exclude (removed), true as removed from _store.networks
