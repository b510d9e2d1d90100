-- Makes and fills the tables of an INCREMENTAL plan: all rows of the join are one change to an empty view.
PROCEDURE _fill(IN in_mview_id INT, IN in_plan_id INT, IN in_uow_id BIGINT, IN in_staging TEXT)
BEGIN
  DECLARE v_shape TEXT;
  DECLARE v_statement LONGTEXT;
  SELECT shape, fill_statement INTO v_shape, v_statement FROM plan WHERE plan_id = in_plan_id;
  CALL _run_phases(in_plan_id, 'TABLES', in_staging, 'TRUE');
  CALL _begin();
  CALL _read_at(in_mview_id, in_plan_id, in_uow_id, _delta_table(in_plan_id), v_statement);
  IF v_shape <> 'ROWS' THEN
    CALL _run_phases(in_plan_id, 'SEED', in_staging, 'TRUE');
    CALL _run_in_chunks(in_plan_id, 'MERGE', in_staging, 'fv$delta');
  END IF;
  IF v_shape <> 'GROUPS' THEN
    CALL _run_phases(in_plan_id, 'ALL,NET', in_staging, 'TRUE');
    CALL _run_in_chunks(in_plan_id, 'ADD', in_staging, 'fv$net');
  END IF;
END
