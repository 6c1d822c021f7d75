-- One row per user and neighbour, with the mean of all the known ratings of each.
-- Inputs: moments, totals
select moments.*, mine.total / mine.ratings as user_mean, theirs.total / theirs.ratings as rater_mean
from {{ moments }} as moments
inner join {{ totals }} as mine on moments.user_key = mine.user_key
inner join {{ totals }} as theirs on moments.rater_key = theirs.user_key
