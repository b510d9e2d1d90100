-- The plan that made a table, known by the marker in a column's comment; NULL for any other table.
FUNCTION _plan_at(in_schema TEXT, in_table TEXT) RETURNS INT
READS SQL DATA
BEGIN
  DECLARE v_marker TEXT;
  DECLARE v_plan_id INT;
  SELECT MAX(column_comment) INTO v_marker FROM information_schema.columns
  WHERE table_schema = in_schema AND table_name = in_table AND column_name IN ('fv$row', 'fv$rows');
  SELECT MAX(plan_id) INTO v_plan_id FROM plan WHERE marker = v_marker;
  RETURN v_plan_id;
END
