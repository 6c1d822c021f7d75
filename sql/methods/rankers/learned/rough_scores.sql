-- One row per user of the batch and item with any evidence, or among the popular.
-- Inputs: pieces, popular
-- Settings: weights
select user_key, item_key, sum(score) as score, bool_or(is_trusted) as is_trusted
from (
    select
        user_key,
        item_key,
        {% for name, weight in weights.items() if weight %}
        {{ "+" if not loop.first }} {{ weight | double }} * coalesce({{ name }}, 0)
        {% endfor %}
            as score,
        trusted is not null {{ "or follows_back is not null" if "follows_back" in weights }} as is_trusted
    from {{ pieces }} as pieces
    union all
    select user_key, item_key, 0e0 as score, false as is_trusted from {{ popular }} as popular
) as scored
group by user_key, item_key
