-- One row per user, or per item: its shrunken mean score once the other side's offsets are taken off.
select
    scores.{{ side }}_key,
    count(*) as ratings,
    sum(scores.score{{ "" if first else " - others.bias" }}) / (count(*) + {{ shrinkage }}) as bias
from {{ model }}_scores as scores
{% if not first %}
inner join {{ model }}_{{ other }}_offsets as others on scores.{{ other }}_key = others.{{ other }}_key
{% endif %}
group by scores.{{ side }}_key
