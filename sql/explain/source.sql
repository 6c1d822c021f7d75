-- One row: the user whose network is needed.
select {{ user }} as user_key
