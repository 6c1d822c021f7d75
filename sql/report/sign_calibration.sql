-- One row per fifth of the range of probabilities: what the fitted model said of those edges, and what they were.
-- Settings: run_id
with binned as (
    select least(floor(5 * probability)::integer, 4) as fifth, probability, sign
    from sign_predictions
    where run_id = {{ run_id }} and probability is not null
)

select
    concat(20 * fifth, '% to ', 20 * fifth + 20, '%') as probability,
    count(*) as edges,
    avg(binned.probability) as mean_probability,
    avg((sign > 0)::integer) as share_of_trust
from binned
group by fifth
order by fifth
