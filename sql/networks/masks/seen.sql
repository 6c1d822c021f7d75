{% from "networks/macros.sql" import each %}
-- One row per block and user, with the bits of the sources that have reached that user. They keep their shorter path.
-- Inputs: levels, frontier
select block, user_key, {{ each("bit_or(word_#) as word_#") }}
from {{ levels }} as levels
-- A recursion ends with a round that has no frontier, which the second condition spares the work.
where verdict <> 'opposed' and (select count(*) from {{ frontier }} as frontier) > 0
group by block, user_key
