-- Runs a statement strictly: a value that does not fit is an error.
PROCEDURE _run(IN in_sql LONGTEXT)
BEGIN
  CALL _execute(in_sql, NULL);
END
