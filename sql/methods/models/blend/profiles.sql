-- One row per user, or per item: its habits, and what the habits of its company add.
-- Inputs: residuals, habits, others
-- Settings: side, other
with from_company as (
    select
        known.{{ side }}_key,
        -- For an item, the offsets of whatever else its raters rate: a stand-in for its category.
        sum(others.company_bias) / (count(*) + 3) as peer_bias,
        sum(others.reliability * (known.score - others.bias))
        / (sum(others.reliability) + 6) as reliable_bias,
        sum(others.reliability * known.residual * known.residual) as squares
    from {{ residuals }} as known
    inner join {{ others }} as others on known.{{ other }}_key = others.{{ other }}_key
    group by known.{{ side }}_key
)

select
    habits.*,
    from_company.peer_bias,
    from_company.reliable_bias,
    from_company.squares
from {{ habits }} as habits
inner join from_company on habits.{{ side }}_key = from_company.{{ side }}_key
