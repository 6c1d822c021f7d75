{% set hints = ["join order as written"] %}
{% macro code(id, start) -%}
('0x' || substr(md5({{ id }}), {{ start }}, 15))::bigint
{%- endmacro %}
{% macro mixed(number) -%}
({{ number }} & 2147483647) * (({{ number }} >> 31) & 2147483647)
{%- endmacro %}
-- One row: a digest of rows that hold a user, a second key, a whole number and a time. It ignores keys and order.
-- An engine's own hash changes between versions. So each id goes through md5 once, and the rest is arithmetic that
-- cannot overflow: a field is folded in by xor, and mixed by multiplying the two halves of the result.
-- Inputs: content
-- Settings: second
with firsts as (
    select user_key, {{ code("user_id", 1) }} as code from _store.user_keys
),

seconds as (
    select {{ second }}_key, {{ code(second ~ "_id", 16) }} as code from _store.{{ second }}_keys
),

with_value as (
    select xor(firsts.code + seconds.code, content.value) as folded, seconds.code, content.time
    from {{ content }} as content
    inner join firsts on content.first_key = firsts.user_key
    inner join seconds on content.second_key = seconds.{{ second }}_key
),

with_time as (
    select xor({{ mixed("folded") }} + code, coalesce(epoch_us(time), -1)) as folded from with_value
)

select count(*) as row_count, bit_xor({{ mixed("folded") }}) as digest from with_time
