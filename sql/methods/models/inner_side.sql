-- One row per rating that an inner fold hides, or per rating that it knows.
select user_key, item_key, rating from {{ ratings }} where fold {{ "=" if side == "hidden" else "<>" }} {{ fold }}
