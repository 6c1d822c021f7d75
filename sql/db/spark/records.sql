-- One row per object of a JSON list. It needs no Python on the executors.
select inline(from_json(:records, 'array<struct<' || :fields || '>>', map('mode', 'FAILFAST')))
