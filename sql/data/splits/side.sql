-- One row per rating that a fold {{ "hides" if hidden else "knows" }}.
select user_key, item_key, rating from assigned_ratings where fold {{ "=" if hidden else "<>" }} {{ fold }}
