-- One row per row and slice of one side of a join on a crowded key. A row of the crowded relation falls in one slice,
-- and each row of the other side comes once for every slice, so a join on key and slice meets every pair once.
-- The number of partitions is fixed: Spark would merge them by the size of this input, not of the pairs.
-- Inputs: side, crowded
-- Settings: key, crowded_key, is_crowded, slice, size, partitions
select /*+ repartition({{ partitions }}, {{ key }}, {{ slice }}) */ *
from (
    select
        side.*,
        {% if is_crowded %}
        pmod(xxhash64(side.*), coalesce(crowds.slices, 1)) as {{ slice }}
        {% else %}
        explode(sequence(0L, coalesce(crowds.slices, 1) - 1)) as {{ slice }}
        {% endif %}
    from {{ side }} as side
    left join (
        select {{ crowded_key }}, ceil(count(*) / {{ size }}) as slices
        from {{ crowded }}
        group by {{ crowded_key }}
        having count(*) > {{ size }}
    ) as crowds on side.{{ key }} = crowds.{{ crowded_key }}
) as sliced
