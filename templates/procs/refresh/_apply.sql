-- Merges fv$delta into a view's tables and, if it has one, into its log. in_deletes says that a weight may be negative.
PROCEDURE _apply(IN in_mview_id INT, IN in_plan_id INT, IN in_uow_id BIGINT, IN in_deletes BOOLEAN)
BEGIN
  DECLARE v_table, v_phases TEXT;
  DECLARE v_logged BOOLEAN;
  SELECT _qualify(m.mview_schema, m.mview_name), m.log_name IS NOT NULL, CONCAT({{template "applyPhases"}}, IF(in_deletes, ',THIN', ''))
  INTO v_table, v_logged, v_phases FROM mview m JOIN plan p ON p.plan_id = in_plan_id WHERE m.mview_id = in_mview_id;
  CALL _run_phases(in_plan_id, v_phases, v_table, 'TRUE');
  IF v_logged THEN
    CALL _write_view_log(in_mview_id, in_plan_id, in_uow_id, TRUE);
  END IF;
END
