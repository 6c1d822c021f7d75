-- One row per row that was skipped as bad.
select '{{ list }}' as list, $source as source, line, cause, content from given_{{ list }}_rejected
