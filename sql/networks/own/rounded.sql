-- One row per row that a rule gives for the sources, in a form that two trials can be compared in.
-- Inputs: pairs, sources
select source, target, hops::varchar as hops, (round(weight::double, 6) + 0)::varchar as weight
from {{ pairs }} as pairs
where source <> target and source in (select sources.user_key from {{ sources }} as sources)
order by all
