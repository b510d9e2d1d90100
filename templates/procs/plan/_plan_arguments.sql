-- Lists each aggregate's arguments, for GROUP_CONCAT also its sort keys, and learns their types.
PROCEDURE _plan_arguments(IN in_plan_id INT, IN in_from LONGTEXT)
BEGIN
  DECLARE v_n INT;
  DECLARE v_type TEXT;
  DECLARE v_expr, v_select LONGTEXT;
  DECLARE aggregates CURSOR FOR
    SELECT n, expr_type, expr FROM plan_column WHERE plan_id = in_plan_id AND stage = 'RESULT' AND expr_type <> 'GROUP';
  OPEN aggregates;
  each_aggregate: LOOP
    {{fetch "aggregates" "v_n, v_type, v_expr" "each_aggregate"}}
    CALL _split_arguments(in_plan_id, v_n, IF(v_expr = '*', '1', v_expr));
    INSERT INTO plan_column (plan_id, stage, n, part, expr)
    SELECT in_plan_id, 'ARGUMENT', v_n, 0, CONCAT('(', v_expr, ') + 0')
    FROM aggregate_rule WHERE expr_type = v_type AND needs IN ('exact', 'narrow');
  END LOOP;
  UPDATE plan_column SET alias = CONCAT('v', n, '_', part) WHERE plan_id = in_plan_id AND stage = 'ARGUMENT';
  SELECT GROUP_CONCAT(expr, ' AS ', alias) INTO v_select FROM plan_column WHERE plan_id = in_plan_id AND stage = 'ARGUMENT';
  IF v_select IS NOT NULL THEN
    CALL _learn_types(in_plan_id, 'ARGUMENT', {{sql `SELECT ${v_select} ${in_from}`}});
  END IF;
END
