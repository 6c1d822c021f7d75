{% macro digits(kind, start) -%}
('0x' || substr(md5(concat('{{ seed }}:{{ kind }}:', {{ kind }}_id)), {{ start }}, 8))::bigint % 2147483647
{%- endmacro %}
-- One row per rating, with the fold that hides it, or -1 if none does.
-- The draw is a hash of (seed, user id, item id), so row order, keys, threads and engine do not matter.
-- Each id is digested once, and the two digests are mixed modulo a prime.
-- Inputs: ratings
-- Settings: seed, folds, share
with users as (
    select user_key, {{ digits("user", 1) }} as factor, {{ digits("user", 9) }} as shift from _store.user_keys
),

items as (
    select item_key, {{ digits("item", 1) }} as factor, {{ digits("item", 9) }} as shift from _store.item_keys
),

drawn as (
    select
        rated.user_key,
        rated.item_key,
        rated.rating,
        (users.factor * items.factor + users.shift + items.shift) % 2147483647 / 2147483647e0 as draw
    from {{ ratings }} as rated
    inner join users on rated.user_key = users.user_key
    inner join items on rated.item_key = items.item_key
)

select *, draw as closeness, if(draw < {{ share | double }}, floor(draw * {{ folds }})::integer, -1) as fold from drawn
