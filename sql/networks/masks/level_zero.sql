{% from "networks/macros.sql" import each %}
-- One row per source in the batch: it has reached itself.
select
    0 as hops,
    block,
    user_key,
    {% if search == "signed" %}
    {% for mask in ["distrusted", "conflicted", "opposed"] %}
    {{ each("0::bigint as " ~ mask ~ "_#") }},
    {% endfor %}
    {% endif %}
    {{ each("case when word = # then source_bit else 0 end as trusted_#") }}
from {{ positions }}
where block between {{ first }} and {{ last }}
