-- One row per user with targets: its batch, and what it costs in (rating, other rater) pairs.
with wanted as (
    select
        targets.user_key,
        count(*) as targets,
        {{ "sum(coalesce(item_totals.ratings, 0))" if pairs else "0" }} as pairs
    from {{ targets }} as targets
    {% if pairs %}
    left join item_totals on targets.item_key = item_totals.item_key
    {% endif %}
    group by targets.user_key
),

{% if compares %}
compared as (
    select known.user_key, count(*) as ratings, sum(item_totals.ratings) as pairs
    from {{ known }} as known
    inner join item_totals on known.item_key = item_totals.item_key
    group by known.user_key
),

{% endif %}
routes as (
    select
        wanted.user_key,
        wanted.targets,
        {{ "positions.block * %d + positions.word" % WORDS if searches else "0" }} as slot,
        wanted.pairs{{ " + coalesce(compared.pairs, 0)" if compares }} as by_items,
        {% if edges_suffice %}
        (wanted.targets{{ " + coalesce(compared.ratings, 0)" if compares }}) * coalesce(degrees.edges, 0) as by_edges
        {% else %}
        null::bigint as by_edges
        {% endif %}
    from wanted
    {% if compares %}
    left join compared on wanted.user_key = compared.user_key
    {% endif %}
    {% if searches %}
    left join {{ networks.positions }} as positions on wanted.user_key = positions.user_key
    {% endif %}
    {% if edges_suffice %}
    left join (select source_key, count(*) as edges from {{ networks.edges }} group by source_key) as degrees
        on wanted.user_key = degrees.source_key
    {% endif %}
),

-- A pair found by edges takes the memory of about four found by items; a target, of twenty.
costs as (
    select
        user_key,
        slot,
        coalesce(4 * by_edges < by_items, false) as by_edges,
        (least(by_items, coalesce(4 * by_edges, by_items)) + 20 * targets)::bigint as cost,
        least(by_items, coalesce(by_edges, by_items))::bigint as pairs
    from routes
)

select
    user_key,
    by_edges,
    cost,
    pairs,
    {% if budget %}
    -- Users who share a mask word stay together. Each word adds rows to the batch's links.
    (
        sum(cost{{ " + if(slot is null, 0, %d)" % (100 * ([networks.depth, 5] | min)**2) if searches }})
            over (partition by by_edges order by slot, user_key) // {{ budget }}
    )::bigint as batch
    {% else %}
    0 as batch
    {% endif %}
from costs
