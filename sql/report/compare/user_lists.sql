-- One row per scored list, in the form of _store.list_item_scores.
select run_id, method, segment, user_key, 1e0 as lists, recall, ndcg from _store.list_scores
