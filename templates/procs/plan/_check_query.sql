-- Has the server check a view's query, and that no expression hides an aggregate.
PROCEDURE _check_query(IN in_mview_id INT, IN in_plan_id INT)
BEGIN
  DECLARE v_from LONGTEXT DEFAULT _from_clause(in_mview_id, in_plan_id, 0, NULL, NULL, 'PLAIN');
  {{template "errorVariables"}}
  DECLARE v_type, v_alias, v_error TEXT;
  DECLARE v_expr LONGTEXT;
  DECLARE calls CURSOR FOR
    SELECT expr_type, alias, expr FROM mview_expr
    WHERE mview_id = in_mview_id AND expr_type IN ('COLUMN', 'EXPRESSION') AND expr LIKE '%(%' AND in_plan_id IS NULL;
  DECLARE EXIT HANDLER FOR 1305
  BEGIN
    {{template "readError"}}
    CALL _fail(CONCAT(REPLACE(v_message, CONCAT(DATABASE(), '.'), ''), '; a stored function needs its schema'));
  END;
  CALL _evaluate({{sql `SELECT COUNT(*) INTO @fv$n FROM (${_query(in_mview_id, v_from)} LIMIT 0) AS tried`}});
  OPEN calls;
  each_call: LOOP
    {{fetch "calls" "v_type, v_alias, v_expr" "each_call"}}
    CALL _try_query({{sql `SELECT 1 ${IF(v_type = 'COLUMN', v_from, CONCAT('FROM (', _result_query(in_mview_id, v_from), ') AS grouped'))}
                           GROUP BY (${v_expr}) IS NULL`}}, v_error);
    IF v_error IS NOT NULL THEN
      CALL _fail(CONCAT(v_type, ' ', v_alias, ' cannot hold an aggregate: ', v_error));
    END IF;
  END LOOP;
END
