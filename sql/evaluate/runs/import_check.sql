-- One row: how an import's pairs differ from the hidden ones, with an example of each fault.
select
    count(*) filter (where not is_hidden) as strangers,
    min(concat('user ', user_id, ', item ', item_id)) filter (where not is_hidden) as stranger,
    min(concat('user ', user_id, ', item ', item_id)) filter (where contradicted) as contradiction,
    (select count(*) from {{ hidden }}) - count(*) as missing
from {{ imported }}
