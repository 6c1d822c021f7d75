-- One row per user and subject that the user belongs to the audience of: an item that it likes, or a user it trusts.
-- Inputs: pairs, likes
-- Settings: user, subject, fewest
select
    pairs.{{ user }} as user_key,
    pairs.{{ subject }} as subject_key,
    count(*) over (partition by pairs.{{ subject }}) as audience,
    sizes.likes
from {{ pairs }} as pairs
inner join (select user_key, count(*) as likes from {{ likes }} group by user_key) as sizes
    on pairs.{{ user }} = sizes.user_key
where pairs.weight > 0
qualify audience >= {{ fewest }}
