-- One row per verdict, of the studies from this one on.
-- Settings: study_id
select * from verdicts where study >= {{ study_id }} order by study, position
