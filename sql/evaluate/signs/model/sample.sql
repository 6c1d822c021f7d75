-- One row per example, for the solver.
-- Inputs: examples, terms
select examples.sign > 0 as is_trust, terms.terms
from {{ terms }} as terms
inner join {{ examples }} as examples using (source_key, target_key)
