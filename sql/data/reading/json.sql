-- One row per object of a JSON file, with a column of text for each key. Guessed types would alter ids and dates.
select columns(*) ->> '$' as '\0'
from read_json($path, records = true, maximum_depth = 1, sample_size = -1, hive_partitioning = false)
