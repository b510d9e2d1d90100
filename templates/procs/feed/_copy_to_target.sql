-- Appends all of a view's rows to its target, so that the target adds up to the view from then on.
PROCEDURE _copy_to_target(IN in_mview_id INT)
BEGIN
  DECLARE v_table TEXT;
  DECLARE v_plan_id INT;
  DECLARE v_uow_id BIGINT;
  DECLARE v_into, v_columns LONGTEXT;
  SELECT _qualify(m.mview_schema, m.mview_name), m.plan_id, IFNULL(m.refreshed_to_uow_id, m.log_head_uow_id), o.into_statement
  INTO v_table, v_plan_id, v_uow_id, v_into FROM mview m JOIN mview_option o ON o.mview_id = m.mview_id WHERE m.mview_id = in_mview_id;
  SELECT GROUP_CONCAT(_quote(alias), ' AS ', _quote(_log_column(alias))) INTO v_columns FROM plan_column WHERE plan_id = v_plan_id AND stage = 'OUTPUT';
  IF v_into IS NOT NULL THEN
    CALL _write({{fill "v_into" "source" (sql `(SELECT 1 AS dml_type, ${v_uow_id} AS uow_id, ${_commit_time(v_uow_id)} AS fv$commit_time, ${v_columns} FROM ${v_table}) AS v`)}});
  END IF;
END
