-- Switches a table's log off, as for a bulk load. A change while it is off is a gap, which rebuilds the table's views.
PROCEDURE disable_mvlog(IN in_schema TEXT, IN in_table TEXT)
BEGIN
  CALL _switch_log(in_schema, in_table, FALSE);
END
