-- Fills in the marks of one aggregate's rule, but for those that stand for its side table.
PROCEDURE _plan_aggregate(IN in_plan_id INT, IN in_n INT, IN in_grouped BOOLEAN)
BEGIN
  DECLARE v_type, v_alias, v_result_type, v_data_type, v_counts, v_counted_type, v_store, v_count TEXT;
  DECLARE v_expr, v_input, v_counted, v_final, v_arguments LONGTEXT;
  DECLARE v_nullable, v_exact, v_short BOOLEAN;
  DECLARE v_digits, v_scale, v_rule_id, v_owner INT;
  SELECT r.expr_type, r.alias, r.data_type, r.arguments, a.expr, a.data_type, a.nullable, a.key_bytes <= 1000,
         x.data_type NOT IN ('float', 'double'), x.digits, x.scale
  INTO v_type, v_alias, v_result_type, v_arguments, v_expr, v_data_type, v_nullable, v_short, v_exact, v_digits, v_scale
  FROM plan_column r JOIN plan_column a ON a.plan_id = r.plan_id AND a.stage = 'ARGUMENT' AND a.n = r.n AND a.part = 1
  LEFT JOIN plan_column x ON x.plan_id = r.plan_id AND x.stage = 'ARGUMENT' AND x.n = r.n AND x.part = 0
  WHERE r.plan_id = in_plan_id AND r.stage = 'RESULT' AND r.n = in_n;
  IF v_type LIKE 'PERCENTILE%' AND v_data_type NOT REGEXP '^(.*int|decimal|float|double)$' OR v_type LIKE 'BIT%' AND v_result_type NOT LIKE '%int' THEN
    CALL _fail(CONCAT(v_type, ' takes a number, not ', v_data_type, ': ', v_alias));
  END IF;
  SELECT rule_id, input, counts, counted, counted_type, final INTO v_rule_id, v_input, v_counts, v_counted, v_counted_type, v_final
  FROM aggregate_rule WHERE expr_type = _rule_type(v_type)
    AND CASE needs WHEN 'exact' THEN v_exact WHEN 'narrow' THEN v_exact AND v_digits <= 23 AND v_scale <= 9 WHEN 'short' THEN v_short ELSE TRUE END
  ORDER BY rule_id LIMIT 1;

  -- A quotient carries more digits than its type shows. The server drops them row by row when it groups in a
  -- temporary table, and keeps them without GROUP BY. We do the same, since what came must go with the same digits.
  SET v_input = {{fill "v_input" "expr" "v_expr"}};
  IF v_exact AND v_counts IS NULL AND (LOCATE('/', _mask(v_expr)) OR v_scale >= 30) THEN
    SET v_scale = IF(in_grouped OR v_digits > 40 OR v_type NOT IN ('SUM', 'AVG'), v_scale, GREATEST(v_scale, LEAST(v_scale + 14, 30)));
    SET v_input = {{sql `CAST(${v_input} AS DECIMAL(65, ${v_scale}))`}};
  END IF;

  IF v_counts IS NOT NULL THEN
    IF v_counted_type IS NOT NULL THEN
      UPDATE plan_column SET expr = {{fill "v_counted" "expr" "expr"}}, definition = v_counted_type,
                             data_type = SUBSTRING_INDEX(v_counted_type, ' ', 1), key_bytes = 8, has_spellings = FALSE
      WHERE plan_id = in_plan_id AND stage = 'ARGUMENT' AND n = in_n AND part = 1;
    ELSEIF v_type = 'GROUP_CONCAT' THEN
      -- The list is put together in UTC, so a TIMESTAMP is turned into text beforehand.
      UPDATE plan_column SET expr = CONCAT('CONCAT(', expr, ')'), definition = 'varchar(26) COLLATE ascii_bin', data_type = 'varchar'
      WHERE plan_id = in_plan_id AND stage = 'ARGUMENT' AND n = in_n AND expr_type = 'VALUE' AND data_type = 'timestamp';
    ELSEIF v_type IN ('MIN', 'MAX') THEN
      -- These compare an ENUM or a SET by its text.
      UPDATE plan_column SET definition = CONCAT('varchar(255) COLLATE ', SUBSTRING_INDEX(definition, ' ', -1)), data_type = 'varchar', key_bytes = 1020
      WHERE plan_id = in_plan_id AND stage = 'ARGUMENT' AND n = in_n AND part = 1 AND data_type IN ('enum', 'set');
    END IF;
    -- Aggregates that count the same values in the same way share a side table.
    SELECT MIN(r.n) INTO v_owner FROM plan_column r JOIN aggregate_rule u ON u.rule_id = r.rule_id
    WHERE r.plan_id = in_plan_id AND r.stage = 'RESULT' AND r.expr = v_expr AND v_arguments = 'b.v1 ' AND u.counted = v_counted
      AND (u.expr_type = 'GROUP_CONCAT') = (v_type = 'GROUP_CONCAT')
      AND (u.counts = v_counts OR v_data_type NOT REGEXP 'char|text|json|enum|set') AND r.store = CONCAT('values', r.n);
    SET v_owner = IFNULL(v_owner, in_n), v_store = CONCAT('values', v_owner);
    IF v_owner = in_n THEN
      CALL _plan_store_keys(in_plan_id, v_store, in_n, v_counts = 'bytes');
    END IF;
  END IF;

  -- An input that cannot be NULL is counted by the group's count of rows.
  SET v_count = IF(v_nullable, CONCAT('fv$count', in_n), 'fv$rows');
  INSERT INTO plan_state (plan_id, name, store, definition, per_row, per_value, combine, operator)
  SELECT in_plan_id, CONCAT('fv$', name, in_n), v_store, {{fill "definition" "scale" "IFNULL(v_scale, 0)"}},
         {{fill "per_row" "scale" "IFNULL(v_scale, 0)" "x" "CONCAT('x', in_n)"}}, {{fill "per_value" "v" "'v1'"}},
         {{fill "combine" "v" "CONCAT('v', IFNULL(v_owner, 0), '_1')"}}, operator
  FROM aggregate_state WHERE rule_id = v_rule_id AND (name <> 'count' OR v_nullable);
  UPDATE plan_column SET rule_id = v_rule_id, input = v_input, store = v_store,
    final = {{fill "v_final" "n" "in_n" "count" (sql `(IFNULL(o.${v_count}, 0) + IFNULL(d.${v_count}, 0))`) "old" "CONCAT('o.', _quote(v_alias))" "percent" "SUBSTRING(v_type, 12)" "arguments" "v_arguments"}}
  WHERE plan_id = in_plan_id AND stage = 'RESULT' AND n = in_n;
END
