-- One row: DuckDB's functions that Spark lacks or means otherwise, under their DuckDB names, with the arguments :a and :b.
-- This folder is in Spark's dialect.
select
    unix_micros(cast(:a as timestamp)) as epoch_us,
    not isnan(:a) and abs(:a) <> cast('infinity' as double) as isfinite,
    array_size(array_compact(:a)) as list_count,
    reduce(slice(:a, 2, array_size(:a)), get(:a, 0), :b) as list_reduce,
    -- Spark ships ICU. The call is slow, so ASCII is spared it.
    if(
        octet_length(:a) > length(:a), java_method('com.ibm.icu.text.Normalizer', 'compose', :a, false), :a
    ) as nfc_normalize,
    :a rlike '\\A(?:' || :b || ')\\z' as regexp_full_match,
    octet_length(:a) as strlen,
    cast(from_utc_timestamp(:b, :a) as timestamp_ntz) as timezone,
    btrim(:a, ' \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000') as trim,
    -- Years 1 to 9999. Beyond them Spark may overflow, and it has no `try`.
    if(
        :a between -62135596800000000 and 253402300799999999, cast(timestamp_micros(:a) as timestamp_ntz), null
    ) as unix_to_time,

    -- What comes before a cast. DuckDB rounds where Spark cuts off; Spark folds `typeof` away.
    case
        when typeof(:a) in ('double', 'float') then cast(rint(cast(:a as double)) as bigint)
        when typeof(:a) like 'decimal%' then cast(round(cast(:a as decimal(38, 18))) as bigint)
        else cast(:a as bigint)
    end as to_integer,
    conv(substring(:a, 3), 16, 10) as from_hexadecimal,
    -- Java reads `4d` as 4.
    if(cast(:a as string) rlike '[0-9.][dDfF]\\s*$', null, :a) as try_to_double,
    replace(cast(:a as string), '/', '-') as try_to_time
