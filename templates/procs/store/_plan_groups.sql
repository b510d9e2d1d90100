-- Plans the table of groups and the merge of fv$delta into it. Before and after the merge, fv$out can take the view's
-- rows for the changed groups: the difference of the two is the change of the view.
PROCEDURE _plan_groups(IN in_mview_id INT, IN in_plan_id INT, IN in_shape TEXT)
BEGIN
  DECLARE v_table TEXT DEFAULT IF(in_shape = 'GROUPS', {{text "<<view>>"}}, _plan_table(in_plan_id, 'groups'));
  DECLARE v_numbered, v_grouped BOOLEAN;
  DECLARE v_hint, v_marker TEXT;
  DECLARE v_keys, v_group, v_match, v_columns, v_names, v_finals, v_updates, v_delta, v_combined, v_turns, v_no_turns, v_changed LONGTEXT;
  CALL _counting_table(in_plan_id, 'groups', IF(in_shape = 'GROUPS', _primary_columns(in_mview_id, in_plan_id), NULL), v_numbered, v_keys, v_hint);
  SELECT marker, delta_names INTO v_marker, v_delta FROM plan WHERE plan_id = in_plan_id;
  SELECT GROUP_CONCAT(delta_expr ORDER BY n SEPARATOR ', '), GROUP_CONCAT('o.', _quote(name), ' <=> d.', delta_expr ORDER BY n SEPARATOR ' AND '), MIN(n) > 0
  INTO v_group, v_match, v_grouped FROM plan_key WHERE plan_id = in_plan_id AND store = 'groups';
  SELECT IFNULL(GROUP_CONCAT(', ', IF(operator IS NULL, combine, CONCAT(combine, '(', name, ')')), ' AS ', name SEPARATOR ''), ''),
         GROUP_CONCAT(', ', IF(per_value IS NULL, NULL, name) SEPARATOR ''), GROUP_CONCAT(', NULL AS ', IF(per_value IS NULL, NULL, name) SEPARATOR '')
  INTO v_combined, v_turns, v_no_turns FROM plan_state WHERE plan_id = in_plan_id;

  SELECT GROUP_CONCAT(clause ORDER BY n, name SEPARATOR ', '), GROUP_CONCAT(name ORDER BY n, name SEPARATOR ', '),
         GROUP_CONCAT(final ORDER BY n, name SEPARATOR ', '), GROUP_CONCAT(IF(varies, name, NULL), ' = VALUES(', name, ')' ORDER BY n, name SEPARATOR ', ')
  INTO v_columns, v_names, v_finals, v_updates FROM (
    SELECT n, _quote(alias) AS name, _column_clause(alias, definition, nullable) AS clause,
           -- A group that empties keeps its old values, until it is deleted, where a column can hold no NULL.
           CASE WHEN final IS NULL THEN CONCAT('d.k', n) WHEN nullable OR NOT v_grouped OR expr_type IN ('GROUP', 'COUNT') THEN final
                ELSE {{sql `IF(o.fv$rows + d.fv$rows = 0, o.${_quote(alias)}, ${final})`}} END AS final,
           final IS NOT NULL AS varies
    FROM plan_column WHERE plan_id = in_plan_id AND stage = 'RESULT'
    UNION ALL
    SELECT 10000, 'fv$all', 'fv$all TINYINT NOT NULL DEFAULT 0 INVISIBLE', '0', FALSE FROM DUAL WHERE NOT v_grouped
    UNION ALL
    SELECT 10001, 'fv$rows', {{sql `fv$rows BIGINT UNSIGNED NOT NULL DEFAULT 0 INVISIBLE COMMENT '${IF(in_shape = 'GROUPS', v_marker, '')}'`}},
           'IFNULL(o.fv$rows, 0) + IFNULL(d.fv$rows, 0)', TRUE
    UNION ALL
    SELECT 10002, name, {{sql `${name} ${definition} NOT NULL DEFAULT 0 INVISIBLE`}}, {{sql `IFNULL(o.${name}, ${IF(operator = '^', '~~0', 0)}) ${operator} IFNULL(d.${name}, ${IF(operator = '^', '~~0', 0)})`}}, TRUE
    FROM plan_state WHERE plan_id = in_plan_id AND definition IS NOT NULL) stored_columns;

  CALL _add_step(in_plan_id, 'TABLES', {{sql `CREATE TABLE ${v_table} (${v_columns}, ${v_keys}) ENGINE=InnoDB ROW_FORMAT=DYNAMIC`}});
  SET v_changed = {{sql `SELECT <<groups>> FROM (SELECT ${v_group} FROM fv$delta GROUP BY ${v_group}) AS d STRAIGHT_JOIN ${v_table} AS o ${v_hint} ON ${v_match}`}};
  CALL _plan_output(in_mview_id, in_plan_id, 'BEFORE', -1, v_changed);
  SET v_delta = IF(v_turns IS NULL, {{sql `fv$delta WHERE <<range>>`}},
    {{sql `(SELECT ${v_delta}${v_no_turns} FROM fv$delta WHERE <<range>> UNION ALL SELECT ${v_delta}${v_turns} FROM fv$turns) AS u`}});
  CALL _add_step(in_plan_id, 'MERGE', {{sql `
    INSERT INTO ${v_table} (${IF(v_numbered, 'fv$row, ', '')}${v_names}) SELECT ${IF(v_numbered, 'o.fv$row, ', '')}${v_finals}
    FROM (SELECT ${v_group}, SUM(w) AS fv$rows, MIN(w) AS fv$least${v_combined} FROM ${v_delta} GROUP BY ${v_group}) AS d
    LEFT JOIN ${v_table} AS o ${v_hint} ON ${v_match}
    WHERE ${IF(v_grouped, 'o.fv$rows IS NOT NULL OR d.fv$rows <> 0', 'TRUE')} ON DUPLICATE KEY UPDATE ${v_updates}`}});
  IF v_grouped THEN
    CALL _add_step(in_plan_id, 'THIN', {{sql `
      DELETE o FROM fv$delta AS d STRAIGHT_JOIN ${v_table} AS o ${v_hint} ON ${v_match} WHERE d.w < 0 AND o.fv$rows = 0`}});
  END IF;
  CALL _plan_output(in_mview_id, in_plan_id, 'AFTER', 1, v_changed);
  CALL _plan_output(in_mview_id, in_plan_id, 'ALL', 1, {{sql `SELECT <<groups>> FROM ${v_table} AS o`}});
END
