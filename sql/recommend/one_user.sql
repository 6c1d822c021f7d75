-- One row: the user who is served.
select {{ key }}::integer as user_key
