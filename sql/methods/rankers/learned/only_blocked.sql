-- One row per user of the batch and item that only the blocked like, of all the raters who count for the user.
-- Inputs: stated, votes, raters, items
with blocked as (
    select stated.user_key, stated.rater_key, count(*) over (partition by stated.user_key) as blocks
    from {{ stated }} as stated
    inner join {{ raters }} as raters on stated.rater_key = raters.rater_key
    where stated.weight < 0 and not raters.is_distrusted
)

select blocked.user_key, votes.item_key
from {{ votes }} as votes
inner join blocked on votes.user_key = blocked.rater_key
inner join {{ items }} as items on votes.item_key = items.item_key
where votes.vote > 0 and items.likes <= blocked.blocks
group by blocked.user_key, votes.item_key, items.likes
having count(*) = items.likes
except
select stated.user_key, votes.item_key
from {{ votes }} as votes
inner join (
    select * from {{ stated }} as stated semi join (select * from {{ raters }} where is_distrusted) as distrusted using (rater_key)
) as stated on votes.user_key = stated.rater_key
where stated.trust > 0 and votes.vote > 0
