-- Learns the types of the query's columns and of the view's.
PROCEDURE _plan_columns(IN in_mview_id INT, IN in_plan_id INT, IN in_shape TEXT)
BEGIN
  DECLARE v_from LONGTEXT DEFAULT _from_clause(in_mview_id, in_plan_id, 0, NULL, NULL, 'PLAIN');
  INSERT INTO plan_column (plan_id, stage, n, alias, expr_type, expr)
  SELECT in_plan_id, 'RESULT', ROW_NUMBER() OVER (ORDER BY position, part), alias, expr_type, expr
  FROM mview_expr WHERE mview_id = in_mview_id AND {{template "isResult"}} AND expr_type <> 'STAR';
  CALL _learn_types(in_plan_id, 'RESULT', _typing_query(in_plan_id, _result_query(in_mview_id, v_from)));
  IF in_shape <> 'ROWS' THEN
    CALL _plan_arguments(in_plan_id, v_from);
  END IF;

  IF in_shape = 'GROUPS_THEN_ROWS' THEN
    INSERT INTO plan_column (plan_id, stage, n, alias, expr_type, expr)
    SELECT in_plan_id, 'OUTPUT', ROW_NUMBER() OVER (ORDER BY position, part), alias, expr_type, expr
    FROM mview_expr WHERE mview_id = in_mview_id AND {{template "isOutput"}};
    CALL _learn_types(in_plan_id, 'OUTPUT', _typing_query(in_plan_id, _query(in_mview_id, v_from)));
    -- Expressions over an aggregate see all its digits, also where the server would print fewer.
    UPDATE plan_column SET definition = 'double' WHERE plan_id = in_plan_id AND stage = 'RESULT' AND data_type = 'double' AND expr_type <> 'GROUP';
  ELSE
    INSERT INTO plan_column (plan_id, stage, n, alias, expr_type, expr, data_type, definition, nullable, key_bytes)
    SELECT plan_id, 'OUTPUT', n, alias, expr_type, expr, data_type, definition, nullable, key_bytes
    FROM plan_column WHERE plan_id = in_plan_id AND stage = 'RESULT';
  END IF;
  -- MySQL prints the extreme of a FLOAT or a BIT as one, but would store it as another type.
  UPDATE plan_column r JOIN plan_column a ON a.plan_id = r.plan_id AND a.stage = 'ARGUMENT' AND a.n = r.n AND a.part = 1
  JOIN plan_column c ON c.plan_id = r.plan_id AND c.stage <> 'ARGUMENT' AND c.alias = r.alias
  SET c.definition = a.definition, c.data_type = a.data_type
  WHERE r.plan_id = in_plan_id AND r.stage = 'RESULT' AND r.expr_type IN ('MIN', 'MAX') AND a.data_type IN ('float', 'bit');
  UPDATE plan_column c JOIN mview_expr e ON e.mview_id = in_mview_id AND e.expr_type = 'PRIMARY'
  SET c.nullable = FALSE
  WHERE c.plan_id = in_plan_id AND (c.stage = 'OUTPUT' OR c.stage = 'RESULT' AND in_shape = 'GROUPS')
    AND IF(e.expr_type = 'PRIMARY', _index_holds(e.expr, c.alias), FALSE);
  -- Refuses an index on an unknown alias before any row is read.
  DO _index_clauses(in_mview_id, in_plan_id, NULL, '');
END
