{% from "networks/macros.sql" import each %}
{% set own_bit = "case when word = # then source_bit else 0 end" %}
-- One row per source, which has reached itself, and per block and user whom its sources distrust directly.
-- Every level has these columns. The words hold a bit for each source of the block that gives the user this verdict.
-- Inputs: edges, positions
select 'trusted' as verdict, 0 as hops, block, user_key, {{ each(own_bit ~ " as word_#") }}
from {{ positions }} as positions
union all
select 'opposed', 0, positions.block, edges.target_key, {{ each("bit_or(" ~ own_bit ~ ")") }}
from {{ edges }} as edges
inner join {{ positions }} as positions on edges.source_key = positions.user_key
where edges.weight < 0
group by positions.block, edges.target_key
