-- One row per user in the batch and rater with a say: in all its roles, and how many items it can pull down.
select
    says.user_key,
    says.rater_key,
    sum(says.say) as say,
    bool_or(true) filter (where says.role = 'trusted') as trusted,
    bool_or(true) filter (where says.role = 'co-rater') as co_rater,
    bool_or(true) filter (where says.role = 'blocked') as blocked,
    max(if(says.role = 'blocked', raters.ratings, raters.against)) as lowers
from list_says as says
inner join {{ raters }} as raters on says.rater_key = raters.rater_key
group by says.user_key, says.rater_key
