-- Plans a COMPLETE view from a table that its query has made: the columns, and how to tell a feed what has changed.
PROCEDURE _plan_complete(IN in_plan_id INT, IN in_schema TEXT, IN in_table TEXT)
BEGIN
  DELETE FROM plan_column WHERE plan_id = in_plan_id;
  DELETE FROM plan_step WHERE plan_id = in_plan_id;
  INSERT INTO plan_column (plan_id, stage, n, alias)
  SELECT in_plan_id, 'OUTPUT', ordinal_position - 1, column_name FROM information_schema.columns
  WHERE table_schema = in_schema AND table_name = in_table AND ordinal_position > 1;
  CALL _describe(in_plan_id, 'OUTPUT', in_schema, in_table);
  CALL _plan_changed_rows(in_plan_id, 'COMPLETE');
END
