-- Plans a table that counts the rows of each group by value, and points the aggregates that read it there.
PROCEDURE _plan_side_table(IN in_plan_id INT, IN in_store TEXT)
BEGIN
  DECLARE v_table TEXT DEFAULT _plan_table(in_plan_id, in_store);
  DECLARE v_numbered BOOLEAN;
  DECLARE v_hint TEXT;
  DECLARE v_keys, v_columns, v_names, v_exprs, v_present, v_match, v_group, v_group_match, v_change, v_totals, v_terms, v_values LONGTEXT;
  CALL _counting_table(in_plan_id, in_store, NULL, v_numbered, v_keys, v_hint);
  SELECT GROUP_CONCAT(_column_clause(name, definition, nullable) ORDER BY n SEPARATOR ', '), GROUP_CONCAT(name ORDER BY n SEPARATOR ', '),
         GROUP_CONCAT(delta_expr, ' AS ', name ORDER BY n SEPARATOR ', '),
         IFNULL(GROUP_CONCAT(IF(n BETWEEN 10000 AND 19999 AND NOT nullable, delta_expr, NULL), ' IS NOT NULL AND ' SEPARATOR ''), ''),
         GROUP_CONCAT('b.', name, ' <=> d.', name ORDER BY n SEPARATOR ' AND '),
         GROUP_CONCAT(IF(n < 10000, name, NULL) ORDER BY n SEPARATOR ', '),
         GROUP_CONCAT('b.', IF(n < 10000, name, NULL), ' <=> d.', name ORDER BY n SEPARATOR ' AND ')
  INTO v_columns, v_names, v_exprs, v_present, v_match, v_group, v_group_match FROM plan_key WHERE plan_id = in_plan_id AND store = in_store;
  SET v_change = {{sql `SELECT ${v_exprs}, SUM(w) AS change_ FROM fv$delta WHERE ${v_present}<<range>> GROUP BY ${v_names} HAVING change_ <> 0`}};

  CALL _add_step(in_plan_id, 'TABLES', {{sql `
    CREATE TABLE ${v_table} (${v_columns}, fv$rows BIGINT NOT NULL, ${v_keys}) ENGINE=InnoDB ROW_FORMAT=DYNAMIC`}});
  SELECT GROUP_CONCAT(name ORDER BY name SEPARATOR ', '), GROUP_CONCAT(combine, '(', per_value, ')' ORDER BY name SEPARATOR ', ') INTO v_totals, v_terms
  FROM plan_state WHERE plan_id = in_plan_id AND store = in_store AND per_value IS NOT NULL;
  IF v_totals IS NOT NULL THEN
    CALL _add_step(in_plan_id, 'MERGE', {{sql `
      INSERT INTO fv$turns (${v_group}, ${v_totals}) SELECT ${v_group}, ${v_terms}
      FROM (SELECT d.*, IF(b.fv$rows IS NULL, 1, -1) AS turn FROM (${v_change}) AS d LEFT JOIN ${v_table} AS b ${v_hint} ON ${v_match}
            WHERE b.fv$rows IS NULL OR b.fv$rows + d.change_ = 0) AS turned
      GROUP BY ${v_group} ORDER BY NULL`}});
  END IF;
  CALL _add_step(in_plan_id, 'MERGE', CONCAT(IF(v_numbered,
    {{sql `INSERT INTO ${v_table} (fv$row, ${v_names}, fv$rows) SELECT b.fv$row, d.* FROM (${v_change}) AS d LEFT JOIN ${v_table} AS b ${v_hint} ON ${v_match}`}},
    {{sql `INSERT INTO ${v_table} (${v_names}, fv$rows) ${v_change}`}}),
    {{sql ` ON DUPLICATE KEY UPDATE ${v_table}.fv$rows = ${v_table}.fv$rows + VALUES(fv$rows)`}}));
  CALL _add_step(in_plan_id, 'THIN', {{sql `
    DELETE b FROM (SELECT ${v_exprs} FROM fv$delta WHERE ${v_present}w < 0) AS d STRAIGHT_JOIN ${v_table} AS b ${v_hint} ON ${v_match} WHERE b.fv$rows = 0`}});

  SET v_values = {{sql `FROM ${v_table} AS b ${v_hint} <<copies>> WHERE ${v_group_match}`}};
  SET v_group = CONCAT('b.', REPLACE(v_group, ', ', ', b.'), ', b.v1');
  UPDATE plan_column SET store = in_store, final = {{sql `
      IF(d.fv$least > 0, IF(o.fv$rows IS NULL, d.k${n}, o.${_quote(alias)}), IFNULL((SELECT b.k${n} <<values>> LIMIT 1), d.k${n}))`}}
  WHERE plan_id = in_plan_id AND stage = 'RESULT' AND expr_type = 'GROUP' AND has_spellings AND in_store = 'spellings';
  UPDATE plan_column SET final = {{fill "final" "values" (fill "v_values" "copies" "''") "each" (fill "v_values" "copies" "_copies('b.fv$rows')") "up" "v_group" "down" "CONCAT(REPLACE(v_group, ',', ' DESC,'), ' DESC')"}}
  WHERE plan_id = in_plan_id AND stage = 'RESULT' AND store = in_store;
END
