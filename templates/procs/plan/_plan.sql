-- Works out and stores all the statements of a view. Makes none of its tables.
PROCEDURE _plan(IN in_mview_id INT, IN in_uow_id BIGINT, IN in_reason TEXT, OUT out_plan_id INT)
BEGIN
  DECLARE v_shape TEXT;
  CALL _check_definition(in_mview_id);
  SET v_shape = _shape(in_mview_id), @fv$mode = _evaluation_mode(FALSE);
  INSERT INTO plan (mview_id, marker, shape, sql_mode, built_to_uow_id, build_reason, started_at)
  VALUES (in_mview_id, CONCAT('materialized view ', UUID()), v_shape, @fv$mode, in_uow_id, in_reason, UTC_TIMESTAMP(6));
  SET out_plan_id = LAST_INSERT_ID();
  CALL _begin();
  IF v_shape <> 'COMPLETE' THEN
    CALL _plan_sources(in_mview_id, out_plan_id);
    CALL _plan_functions(in_mview_id, out_plan_id);
    CALL _plan_keys(in_mview_id, out_plan_id, in_uow_id);
    CALL _plan_conjuncts(in_mview_id, out_plan_id);
    CALL _plan_walks(in_mview_id, out_plan_id);
    CALL _index_helpers(in_mview_id, out_plan_id);
    CALL _plan_columns(in_mview_id, out_plan_id, v_shape);
    IF v_shape = 'ROWS' THEN
      CALL _plan_row_delta(out_plan_id);
    ELSE
      CALL _plan_aggregates(in_mview_id, out_plan_id);
      CALL _plan_group_delta(out_plan_id);
      CALL _plan_side_tables(out_plan_id);
      CALL _plan_groups(in_mview_id, out_plan_id, v_shape);
    END IF;
    CALL _plan_quiet_statements(in_mview_id, out_plan_id);
    CALL _plan_changed_rows(out_plan_id, v_shape);
    IF v_shape = 'GROUPS' THEN
      CALL _plan_direct_merge(in_mview_id, out_plan_id);
    ELSE
      CALL _plan_rows(in_mview_id, out_plan_id, v_shape);
    END IF;
  END IF;
  CALL _begin();
END
