-- One row per pair, with a score from -1 to 1: twice the probability of trust, less 1.
-- Inputs: terms
select source_key, target_key, tanh(($intercept + list_dot_product(terms, $weights)) / 2) as score
from {{ terms }} as terms
