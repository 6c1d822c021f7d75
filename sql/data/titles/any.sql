-- One row if any item has a title.
select title from _store.item_facts where title is not null limit 1
