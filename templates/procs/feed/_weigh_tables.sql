-- Makes fv$out from the rows of two tables with a plan's columns: in_old weighs -1 and in_new 1. Either may be NULL.
PROCEDURE _weigh_tables(IN in_plan_id INT, IN in_old TEXT, IN in_old_plan_id INT, IN in_new TEXT)
BEGIN
  DECLARE v_names, v_columns, v_old_columns LONGTEXT;
  SELECT GROUP_CONCAT('c', c.n ORDER BY c.n), GROUP_CONCAT(_quote(c.alias) ORDER BY c.n), GROUP_CONCAT(IFNULL(_quote(o.alias), 'NULL') ORDER BY c.n)
  INTO v_names, v_columns, v_old_columns
  FROM plan_column c LEFT JOIN plan_column o ON o.plan_id = in_old_plan_id AND o.stage = 'OUTPUT' AND LOWER(o.alias) = LOWER(c.alias)
  WHERE c.plan_id = in_plan_id AND c.stage = 'OUTPUT';
  DROP TEMPORARY TABLE IF EXISTS fv$out, fv$net;
  CALL _run(_out_table(in_plan_id));
  IF in_old IS NOT NULL THEN
    CALL _evaluate({{sql `INSERT INTO fv$out (w, ${v_names}) SELECT -1, ${v_old_columns} FROM ${in_old}`}});
  END IF;
  IF in_new IS NOT NULL THEN
    CALL _evaluate({{sql `INSERT INTO fv$out (w, ${v_names}) SELECT 1, ${v_columns} FROM ${in_new}`}});
  END IF;
END
