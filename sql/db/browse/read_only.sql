-- Starts a transaction in which nothing can be written.
begin transaction read only
