-- Drops one of the install's own tables, if it exists.
PROCEDURE _drop_table(IN in_name TEXT)
BEGIN
  CALL _run({{sql `DROP TABLE IF EXISTS ${_quote(in_name)}`}});
  CALL _begin();
END
