-- Plans a view afresh, fills new tables as of in_uow_id, or from a snapshot if that is NULL, and swaps them in. A draft
-- is swapped in for the view whose name it has.
PROCEDURE _build(IN in_mview_id INT, IN in_uow_id BIGINT, IN in_reason TEXT)
BEGIN
  DECLARE v_plan_id, v_target_id INT;
  DECLARE v_type, v_staging TEXT;
  DECLARE v_indexes LONGTEXT;
  DECLARE EXIT HANDLER FOR SQLEXCEPTION
  BEGIN
    {{template "rollback"}};
    CALL _discard_plans(in_mview_id);
    RESIGNAL;
  END;
  SELECT refresh_type, IF(role = 'DRAFT', get_id(next_schema, next_name), mview_id) INTO v_type, v_target_id FROM mview WHERE mview_id = in_mview_id;
  CALL _check_place(v_target_id);
  CALL _discard_plans(in_mview_id);
  DROP TEMPORARY TABLE IF EXISTS {{template "scratch"}};
  CALL _plan(in_mview_id, in_uow_id, in_reason, v_plan_id);
  SET v_staging = _plan_table(v_plan_id, 'new');
  IF v_type = 'COMPLETE' THEN
    CALL _fill_complete(in_mview_id, v_plan_id, v_staging);
  ELSE
    DO _into_statement(in_mview_id, v_plan_id);
    CALL _fill(in_mview_id, v_plan_id, in_uow_id, v_staging);
  END IF;
  DROP TEMPORARY TABLE IF EXISTS {{template "scratch"}};
  SET v_indexes = _index_clauses(in_mview_id, v_plan_id, NULL, 'ADD ');
  IF v_indexes IS NOT NULL THEN
    CALL _run({{sql `ALTER TABLE ${v_staging} ${v_indexes}`}});
    CALL _begin();
  END IF;
  CALL _swap_in(v_target_id, v_plan_id);
END
