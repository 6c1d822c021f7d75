{% set hints = ["join order as written", "any row order"] %}
{# On a graph of over 100,000 edges, only each source's `keep` strongest rows. A cutoff first spares sorting them all. #}
{% macro strongest(rows) %}
    {# max(x, n) sets memory aside for n values in each group. #}
    {% set cutoff = "list_min(max(abs(amount), %d))" % keep if keep <= 2000 else "min(abs(amount))" %}
    select * from {{ rows }} where not (select is_large from graph)
    union all
    (
        select {{ rows }}.*
        from {{ rows }}
        inner join (
            select source, {{ cutoff }} - {{ ZERO }} as cutoff
            from {{ rows }}
            where (select is_large from graph)
            group by source
        ) as cutoffs on {{ rows }}.source = cutoffs.source and abs({{ rows }}.amount) >= cutoffs.cutoff
        inner join users on {{ rows }}.target = users.user_key
        qualify row_number() over (
            partition by {{ rows }}.source order by round(abs({{ rows }}.amount), 9) desc, users.user_id asc
        ) <= {{ keep }}
    )
{% endmacro %}
-- One row per source and user whom it names itself, or whom the users that it believes name.
-- With T the trust weights, each step multiplies the beliefs b by C = 0.4 T + 0.4 T'T + 0.1 T' + 0.1 TT'.
-- That takes two products each way, since bC = 0.4 (b + bT') T + 0.1 (b + bT) T'.
-- Settings: horizon, decay_rate, keep
with recursive graph as materialized (
    select count(*) > 100000 as is_large from edges
),

trust as not materialized (
    select source, target, weight from edges where weight > 0
),

beliefs as (
    select source, source as target, 0 as step, 1::double as amount from sources
    union all
    (
        -- Later steps would add less than rounding does.
        with held as materialized (
            select * from beliefs where step < {{ horizon - 1 }} and power({{ decay_rate }}, step) > 1e-18
        ),

        with_trusters as (
            select source, target, sum(amount) as amount from (
                select source, target, amount from held
                union all
                select held.source, trust.source as target, held.amount * trust.weight
                from trust
                inner join held on trust.target = held.target
            ) as parts
            group by source, target
        ),

        with_trusted as (
            select source, target, sum(amount) as amount from (
                select source, target, amount from held
                union all
                select held.source, trust.target, held.amount * trust.weight
                from trust
                inner join held on trust.source = held.target
            ) as parts
            group by source, target
        ),

        spread as materialized (
            select source, target, sum(amount) as amount from (
                select with_trusters.source, trust.target, 0.4e0 * with_trusters.amount * trust.weight as amount
                from trust
                inner join with_trusters on trust.source = with_trusters.target
                union all
                select with_trusted.source, trust.source as target, 0.1e0 * with_trusted.amount * trust.weight
                from trust
                inner join with_trusted on trust.target = with_trusted.target
            ) as parts
            where source <> target
            group by source, target
        ),

        kept as materialized ({{ strongest("spread") }})

        select source, kept.target, (select max(step) + 1 from held), kept.amount / totals.amount
        from kept
        inner join (select source, sum(amount) as amount from kept group by source) as totals using (source)
    )
),

stated as materialized (
    select source, target, weight from edges semi join sources using (source)
),

others as materialized (
    select * from (
        select believed.source, edges.target, sum(believed.amount * edges.weight) as amount, min(believed.step) + 1 as hops
        from edges
        inner join (
            select source, target, min(step) as step, sum(power({{ decay_rate }}, step - 1) * amount) as amount
            from beliefs
            where step > 0
            group by source, target
        ) as believed on edges.source = believed.target
        group by believed.source, edges.target
    ) as named
    anti join stated using (source, target)
    where source <> target and abs(amount) > {{ ZERO }}
),

results as materialized ({{ strongest("others") }})

select source, target, weight, 1 as hops from stated
union all
select source, results.target, results.amount / largest.amount, results.hops
from results
inner join (select source, max(abs(amount)) as amount from results group by source) as largest using (source)
