{% from "report/compare/macros.sql" import addable %}
{% macro errors(run_id, side, positions) %}
    select
        {% for position in positions | unique %}
        {{ addable("abs(predictions[%d] - rating)" % position, ceiling) }} as error_{{ side }}_{{ position }},
        {% endfor %}
        user_key,
        item_key,
        segments
    from _store.predictions
    where run_id = {{ run_id }}
{% endmacro %}
{% set side_b = "a" if run_a == run_b else "b" %}
-- One row per segment and user, with the sums of each pair of methods. All pairs share one scan.
-- Settings: run_a, run_b, pairs, segments, ceiling
with a as (
{{ errors(run_a, "a", pairs | map("first") | list + (pairs | map("last") | list if side_b == "a" else [])) }}
),

{% if side_b == "b" %}
b as (
{{ errors(run_b, "b", pairs | map("last")) }}
),

{% endif %}
by_membership as (
    select
        {% for first, second in pairs %}
        {% set error_a, error_b = "error_a_%d" % first, "error_%s_%d" % (side_b, second) %}
        count({{ error_a }}) as cases_a_{{ loop.index0 }},
        count({{ error_b }}) as cases_b_{{ loop.index0 }},
        count({{ error_a }} + {{ error_b }}) as shared_{{ loop.index0 }},
        -- Adding 0 times the other error leaves out the ratings that the other method does not predict.
        sum({{ error_a }} + 0 * {{ error_b }}) as total_a_{{ loop.index0 }},
        sum({{ error_b }} + 0 * {{ error_a }}) as total_b_{{ loop.index0 }},
        {% endfor %}
        a.user_key,
        a.segments as segments_a,
        {{ side_b }}.segments as segments_b,
        count(*) as cases
    from a
    {% if side_b == "b" %}
    inner join b on a.user_key = b.user_key and a.item_key = b.item_key
    {% endif %}
    group by a.user_key, a.segments{{ ", b.segments" if side_b == "b" }}
),

compared_segments as (
    {% for bit_a, bit_b in segments.values() %}
    {{ "union all" if not loop.first }}
    select {{ loop.index0 }} as segment, {{ bit_a }}::bigint as bit_a, {{ bit_b }}::bigint as bit_b
    {% endfor %}
)

select
    {% for pair in range(pairs | length) %}
    {% for measure in ["cases_a", "cases_b", "shared", "total_a", "total_b"] %}
    sum({{ measure }}_{{ pair }}::double) as {{ measure }}_{{ pair }},
    {% endfor %}
    {% endfor %}
    segment,
    user_key,
    sum(cases::double) as cases
from by_membership
inner join compared_segments on segments_a & bit_a <> 0 and segments_b & bit_b <> 0
group by segment, user_key
