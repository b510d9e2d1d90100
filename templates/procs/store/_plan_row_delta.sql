-- Plans fv$delta for a view without groups: each row of the join, with its weight.
PROCEDURE _plan_row_delta(IN in_plan_id INT)
BEGIN
  DECLARE v_columns, v_names, v_exprs LONGTEXT;
  SELECT GROUP_CONCAT(_column_clause(CONCAT('c', n), _roomy(expr, data_type, definition, key_bytes), TRUE) ORDER BY n SEPARATOR ', '),
         GROUP_CONCAT('c', n ORDER BY n SEPARATOR ', '), GROUP_CONCAT(expr, ' AS c', n ORDER BY n SEPARATOR ', ')
  INTO v_columns, v_names, v_exprs FROM plan_column WHERE plan_id = in_plan_id AND stage = 'RESULT';
  UPDATE plan SET
    delta_columns = {{sql `fv$row BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY, w BIGINT, ${v_columns}`}},
    delta_names = {{sql `w, ${v_names}`}},
    delta_negated = {{sql `-w, ${v_names}`}},
    delta_statement = {{sql `INSERT INTO fv$delta (w, ${v_names}) SELECT * FROM (SELECT <<weight>> AS w, ${v_exprs} <<from>>) AS r WHERE w <> 0`}},
    fill_statement = {{sql `INSERT INTO fv$delta (w, ${v_names}) SELECT 1, ${v_exprs} <<from>>`}}
  WHERE plan_id = in_plan_id;
END
