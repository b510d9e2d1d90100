-- Writes the difference of two tables to a view's log.
PROCEDURE _log_difference(IN in_mview_id INT, IN in_plan_id INT, IN in_uow_id BIGINT, IN in_old TEXT, IN in_old_plan_id INT, IN in_new TEXT,
                          IN in_to_target BOOLEAN)
BEGIN
  DECLARE v_statement LONGTEXT;
  DECLARE steps CURSOR FOR SELECT statement FROM plan_step WHERE plan_id = in_plan_id AND phase = 'NET' ORDER BY step;
  CALL _weigh_tables(in_plan_id, in_old, in_old_plan_id, in_new);
  OPEN steps;
  each_step: LOOP
    {{fetch "steps" "v_statement" "each_step"}}
    CALL _write(REPLACE(v_statement, 'FROM fv$delta AS r', 'FROM fv$out AS r'));
  END LOOP;
  -- A view filled from a snapshot has no transaction of its own, so the latest one stands in.
  IF in_uow_id IS NULL THEN
    SELECT MAX(uow_id) INTO in_uow_id FROM mview_uow;
  END IF;
  CALL _write_view_log(in_mview_id, in_plan_id, in_uow_id, in_to_target);
  DROP TEMPORARY TABLE fv$out, fv$net;
END
