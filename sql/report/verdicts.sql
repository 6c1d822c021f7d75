-- One row per verdict, of the studies from this one on.
-- Settings: study_id
select * from verdicts where study_id >= {{ study_id }} order by study_id, position
