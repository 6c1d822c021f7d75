-- One row: the first bad one, and the `fix` for its problem.
-- Inputs: rejected
select
    line,
    cause,
    case problem
        when 'short' then 'Complete the row'
        when 'long' then 'Put quotes around any field that holds the separator'
        when 'quote' then 'Close the quote'
        when 'no id' then 'Fill it in or remove the row'
        when 'rounded id' then 'Export the ids as text'
        when 'thousands' then 'Write it with a decimal point or without the comma'
        when 'word' then 'Use a number, or a word such as trust, follow, friend, distrust, block or foe'
        when 'trust' then 'Pass a table with both signs as ' || $trust
        when 'scale' then 'Correct it or the scale'
        when 'time' then 'Write it as 2024-01-31, 2024-01-31 12:00:00 or 2024-01-31 12:00:00+02:00' || $or_format
        else 'Correct it'
    end as fix
from {{ rejected }}
order by line
limit 1
