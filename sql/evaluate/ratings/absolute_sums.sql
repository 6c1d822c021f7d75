-- One row per user and set of segments, with no more than its mean absolute errors need.
-- Inputs: user_sums
-- Settings: methods
select {% for method in range(methods) %}predicted_{{ method }}, absolute_{{ method }}, {% endfor %}user_key, segments
from {{ user_sums }}
