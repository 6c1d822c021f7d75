-- One row: the prediction, its value before clamping, and whether the parts add up to that.
select
    finished.prediction_0 as prediction,
    scores.score_0 as score,
    scores.user_ratings,
    scores.rating as own_rating,
    (select count(*) from explained_raters where explained_raters.user_key <> scores.user_key) as other_raters,
    {% if has_raters %}
    coalesce(
        abs(scores.score_0 - (select sum(contribution) from explained_shares)) <= 1e-7 * (1 + abs(scores.score_0)),
        false
    ) as adds_up
    {% else %}
    true as adds_up
    {% endif %}
from explained_scores as scores
cross join (
{{ finished }}
) as finished
