-- One row per like that counts as evidence for other users. Of a rater with very many likes, about `most` are drawn.
-- An item with very many likes likewise finds about `most` co-raters, and those are the same for all such items.
-- Inputs: votes, raters, items
-- Settings: most
select
    votes.user_key,
    votes.item_key,
    not raters.is_distrusted as is_credible,
    is_credible and raters.draw * items.likes < {{ most }} as finds_co_rater
from {{ votes }} as votes
inner join {{ raters }} as raters on votes.user_key = raters.rater_key
inner join {{ items }} as items on votes.item_key = items.item_key
where votes.vote > 0 and (raters.draw * 1e4 + items.draw) % 1 * raters.likes < {{ most }}
