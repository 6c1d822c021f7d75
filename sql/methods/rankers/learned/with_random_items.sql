-- One row per candidate, and per item of a few that are drawn for each user from the whole catalogue. From those the
-- fit learns what an item without evidence is worth, as when a filter leaves no others.
-- Inputs: candidates, users, raters, items
-- Settings: each
with catalogue as (
    select item_key, row_number() over (order by draw) - 1 as place from {{ items }} where likes > 0
),

drawn as (
    select
        raters.rater_key as user_key,
        floor((raters.draw * 1e3 + steps.step / {{ each }}) % 1 * (select count(*) from catalogue))::bigint as place
    from {{ raters }} as raters
    semi join {{ users }} as users on raters.rater_key = users.user_key
    cross join range({{ each }}) as steps (step)
)

select user_key, item_key from {{ candidates }}
union
select drawn.user_key, catalogue.item_key from drawn inner join catalogue on drawn.place = catalogue.place
