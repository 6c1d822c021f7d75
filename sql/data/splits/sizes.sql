-- One row per fold, with the number of ratings that it hides. Fold -1 holds those that none does.
-- Inputs: assigned
select fold, count(*) as ratings from {{ assigned }} group by fold
