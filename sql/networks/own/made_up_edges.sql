-- One row per edge of a small graph with cycles of either sign, a user who states nothing, and one whom nobody names.
select source_key, target_key, weight::double as weight
from (
    values
    (1, 2, 1), (2, 1, 0.8), (2, 3, 0.5), (3, 1, 1), (1, 4, -1), (4, 5, -0.6), (5, 4, -1),
    (3, 4, 0.3), (4, 2, 1), (2, 6, -0.4), (5, 6, 1), (7, 1, 0.7), (7, 3, 1), (7, 5, -1)
) as edges (source_key, target_key, weight)
