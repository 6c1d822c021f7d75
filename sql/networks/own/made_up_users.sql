-- One row per user of the made-up graph whose key is among the `keys`.
-- Settings: keys
select user_key, user_key::varchar as user_id from (select unnest({{ keys }}) as user_key) as keys
