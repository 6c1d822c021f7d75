-- One row per two users who share an item, or two items that share a user, lower key first.
-- Overlap is the cosine of what they rated, agreement the shrunken cosine of their residuals,
-- in which an erratic item or user counts for less.
-- Inputs: residuals, profiles, others
-- Settings: side, other, busiest
with shared as (
    select
        known.{{ side }}_key as own_key,
        known.{{ other }}_key as shared_key,
        known.residual * sqrt(others.reliability / (own.squares + 5)) as share_of_residuals,
        1 / sqrt(own.ratings) as share_of_ratings
    from {{ residuals }} as known
    inner join {{ profiles }} as own on known.{{ side }}_key = own.{{ side }}_key
    inner join {{ others }} as others on known.{{ other }}_key = others.{{ other }}_key
    where others.ratings between 2 and {{ busiest }}
)

select
    low.own_key as low_{{ side }}_key,
    high.own_key as high_{{ side }}_key,
    sum(low.share_of_ratings * high.share_of_ratings) as overlap,
    sum(low.share_of_residuals * high.share_of_residuals) as agreement
from shared as low
inner join shared as high on low.shared_key = high.shared_key
where low.own_key < high.own_key
group by low.own_key, high.own_key
