-- Switches a table's log on again.
PROCEDURE enable_mvlog(IN in_schema TEXT, IN in_table TEXT)
BEGIN
  CALL _switch_log(in_schema, in_table, TRUE);
END
