-- One row per distinct rating, with how often it was given.
select rating, count(*) as ratings from _store.ratings group by rating
