{% from "networks/macros.sql" import each %}
-- One row per block and user at the end of an edge from the frontier, with the bits of all who arrive that way.
-- It follows trust edges if `sign` is 1, and distrust edges if it is -1.
-- Inputs: edges, frontier
-- Settings: sign
select frontier.block, edges.target_key as user_key, {{ each("bit_or(frontier.word_#) as word_#") }}
from {{ edges }} as edges
inner join {{ frontier }} as frontier on edges.source_key = frontier.user_key
where edges.weight {{ ">" if sign > 0 else "<" }} 0
group by frontier.block, edges.target_key
