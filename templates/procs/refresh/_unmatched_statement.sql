-- The statement for rows that lose their last match in an optional source, or gain their first. The change adds
-- SUM(fv$w) matches. If none is left after it, the last has gone; if just that many are there, they are the first.
FUNCTION _unmatched_statement(in_mview_id INT, in_plan_id INT, in_driver INT, in_change LONGTEXT, in_sliced BIGINT UNSIGNED) RETURNS LONGTEXT
READS SQL DATA
BEGIN
  DECLARE v_statement, v_test, v_matches, v_nothing, v_weight LONGTEXT;
  DECLARE v_kind TEXT;
  SELECT p.delta_statement, t.join_kind, {{sql `AS ${_quote(t.alias)} WHERE ${s.match_condition}`}},
         _source_text(t.table_schema, t.table_name, s.used_columns, IF(in_sliced >> in_driver & 1, in_driver, NULL)),
         {{sql `(SELECT ${s.logged_columns} FROM ${s.log_table} WHERE FALSE)`}}
  INTO v_statement, v_kind, v_test, v_matches, v_nothing
  FROM plan p JOIN mview_table t ON t.mview_id = in_mview_id AND t.position = in_driver
  JOIN plan_source s ON s.plan_id = p.plan_id AND s.position = t.position WHERE p.plan_id = in_plan_id;
  -- A look for one match more than a small change can explain spares counting them all. MySQL cannot name a slice twice.
  SET v_weight = {{sql `
    ${IF(v_kind = 'SEMI', '-', '')}(SELECT CASE WHEN IFNULL(SUM(fv$w), 0) = 0 THEN 0
      ${IF(in_sliced >> in_driver & 1, '', CONCAT('WHEN SUM(fv$w) <= 4 AND (SELECT 1 FROM ', v_matches, ' ', v_test, ' LIMIT 4, 1) THEN 0'))}
      ELSE CASE (SELECT COUNT(*) FROM ${v_matches} ${v_test}) WHEN 0 THEN 1 WHEN SUM(fv$w) THEN -1 ELSE 0 END END
    FROM ${in_change} ${v_test})`}};
  -- The LIMIT has the weight worked out once for a row, not once for each use.
  RETURN {{fill "v_statement" "weight" "CONCAT('CAST(', v_weight, ' AS DECIMAL)')" "from" "CONCAT(_from_clause(in_mview_id, in_plan_id, in_sliced, in_driver, v_nothing, 'UNMATCHED'), ' LIMIT 9223372036854775807')"}};
END
