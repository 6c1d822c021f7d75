-- Rows as format 0001 stores them. Once a format is released, its file here never changes.
insert into _store.user_keys values (0, '007'), (1, 'ann');
insert into _store.item_keys values (0, 'jam');
insert into _store.ratings values (0, 0, 3, null), (1, 0, 2, '2024-01-31');
insert into _store.statements values ('trust', 0, 1, 0, -2, null);
insert into _store.edges values (1, 0, -1, -2, null);
update _store.dataset set
    ratings = 2, distrust_edges = 1, scale_min = 1, scale_max = 5, scale_step = 1,
    ratings_fingerprint = 'r', edges_fingerprint = 'e';
