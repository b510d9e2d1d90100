-- Plans fv$delta for a view with groups: keys k, counted values v, the weight w and what it adds to each running total.
-- Rows are added up on the way in, unless counted values would keep most of them apart anyway.
PROCEDURE _plan_group_delta(IN in_plan_id INT)
BEGIN
  DECLARE v_columns, v_names, v_exprs, v_identity, v_order, v_inputs LONGTEXT;
  DECLARE v_total_columns, v_totals, v_negated, v_terms, v_head, v_tail LONGTEXT;
  DECLARE v_sums_up, v_sortable, v_grouped BOOLEAN;
  SELECT IFNULL(MIN(u.counts = 'rarely'), TRUE), IFNULL(GROUP_CONCAT(', ', c.input, ' AS x', c.n SEPARATOR ''), '') INTO v_sums_up, v_inputs
  FROM plan_column c JOIN aggregate_rule u ON u.rule_id = c.rule_id WHERE c.plan_id = in_plan_id AND c.stage = 'RESULT';

  SELECT GROUP_CONCAT(_column_clause(k.delta_expr, k.definition, TRUE) ORDER BY k.delta_expr SEPARATOR ', '),
         GROUP_CONCAT(k.delta_expr ORDER BY k.delta_expr SEPARATOR ', '),
         GROUP_CONCAT(IFNULL(c.expr, '0'), ' AS ', k.delta_expr ORDER BY k.delta_expr SEPARATOR ', '),
         GROUP_CONCAT(IF(k.n = 0, NULL, k.delta_expr), IF(c.has_spellings, CONCAT(', ', _bytes_of(k.delta_expr, k.data_type, k.key_bytes)), '')
                      ORDER BY k.store, k.n SEPARATOR ', '),
         GROUP_CONCAT(IF(k.store = 'groups' AND k.n > 0, k.delta_expr, NULL) ORDER BY k.n SEPARATOR ', '),
         MIN(IFNULL(k.key_bytes <= 1024, FALSE)), MIN(k.n) > 0
  INTO v_columns, v_names, v_exprs, v_identity, v_order, v_sortable, v_grouped
  FROM plan_key k LEFT JOIN plan_column c ON c.plan_id = k.plan_id
    AND IF(k.store = 'groups', c.stage = 'RESULT' AND c.n = k.n, c.stage = 'ARGUMENT' AND c.alias = k.delta_expr)
  WHERE k.plan_id = in_plan_id AND (k.store = 'groups' OR k.n BETWEEN 10000 AND 19999);

  SELECT IFNULL(GROUP_CONCAT(', ', name, ' ', definition ORDER BY name SEPARATOR ''), ''),
         IFNULL(GROUP_CONCAT(', ', name ORDER BY name SEPARATOR ''), ''),
         IFNULL(GROUP_CONCAT(', ', IF(operator = '+', '-', ''), name ORDER BY name SEPARATOR ''), ''),
         IFNULL(GROUP_CONCAT(', ', IF(v_sums_up, combine, ''), '(', per_row, ') AS ', name ORDER BY name SEPARATOR ''), '')
  INTO v_total_columns, v_totals, v_negated, v_terms FROM plan_state WHERE plan_id = in_plan_id AND per_row IS NOT NULL;

  SET v_head = {{sql `INSERT INTO fv$delta (${v_names}, w${v_totals})
                      SELECT ${IF(v_grouped, v_names, REPLACE(v_names, 'k0', '0 AS k0'))}, ${IF(v_sums_up, 'SUM(w) AS w', 'w')}${v_terms}`}},
      v_tail = IFNULL(IF(v_sums_up, {{sql ` GROUP BY ${v_identity} ORDER BY NULL`}}, NULL), '');
  UPDATE plan SET
    delta_columns = {{sql `fv$row BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY, ${v_columns}, w BIGINT${v_total_columns}`}},
    delta_names = {{sql `${v_names}, w${v_totals}`}},
    delta_negated = {{sql `${v_names}, -w${v_negated}`}},
    delta_statement = {{sql `${v_head} FROM (SELECT <<weight>> AS w, ${v_exprs}${v_inputs} <<from>>) AS r WHERE w <> 0${v_tail}`}},
    -- In the order of its groups, a large fill writes each page of the side tables once.
    fill_statement = {{sql `${REPLACE(REPLACE(v_head, 'SUM(w)', 'COUNT(*)'), ' * w', '')} FROM (SELECT 1 AS w, ${v_exprs}${v_inputs} <<from>>) AS r${v_tail}
                            ${IFNULL(IF(v_sortable AND NOT v_sums_up, CONCAT('ORDER BY ', v_order), NULL), '')}`}}
  WHERE plan_id = in_plan_id;
  IF NOT v_grouped THEN
    CALL _add_step(in_plan_id, 'SEED', 'INSERT INTO fv$delta (k0, w) VALUES (0, 0)');
  END IF;
END
