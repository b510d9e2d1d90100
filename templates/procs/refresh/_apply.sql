-- Merges fv$delta into a view's tables and, if it has one, into its log.
PROCEDURE _apply(IN in_mview_id INT, IN in_plan_id INT, IN in_uow_id BIGINT)
BEGIN
  DECLARE v_table, v_shape TEXT;
  DECLARE v_logged BOOLEAN;
  SELECT _qualify(m.mview_schema, m.mview_name), m.log_name IS NOT NULL, p.shape INTO v_table, v_logged, v_shape
  FROM mview m JOIN plan p ON p.plan_id = in_plan_id WHERE m.mview_id = in_mview_id;
  CALL _run_phases(in_plan_id, _apply_phases(v_shape, v_logged), v_table, 'TRUE');
  IF v_logged THEN
    CALL _write_view_log(in_mview_id, in_plan_id, in_uow_id, TRUE);
  END IF;
END
