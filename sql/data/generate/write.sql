-- Writes a query's rows as CSV with a header.
copy (
    {% include rows %}

) to $path (format csv, header true)
