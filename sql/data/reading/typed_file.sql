-- One row per row of file.sql, with the types of number_types.sql.
-- Inputs: rows
-- Settings: types
select {% for type in types %}cast(c{{ loop.index0 }} as {{ type }}){{ ", " if not loop.last }}{% endfor %} from {{ rows }}
