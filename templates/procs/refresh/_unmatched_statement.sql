-- The statement for rows that lose their last match in an optional source, or gain their first. The change adds
-- SUM(fv$w) matches. If none is left after it, the last has gone; if just that many are there, they are the first.
-- MySQL cannot name a temporary table twice in a statement, so in_change_again is a copy of in_change.
FUNCTION _unmatched_statement(in_mview_id INT, in_plan_id INT, in_driver INT, in_change LONGTEXT, in_change_again LONGTEXT, in_sliced BIGINT UNSIGNED) RETURNS LONGTEXT
READS SQL DATA
BEGIN
  DECLARE c_no_merge TEXT DEFAULT {{template "noMerge"}};
  DECLARE v_statement, v_test, v_matches, v_nothing, v_shortcuts, v_weight LONGTEXT;
  DECLARE v_kind TEXT;
  SELECT p.delta_statement, t.join_kind, {{sql `AS ${_quote(t.alias)} WHERE ${s.match_condition}`}},
         _source_text(t.table_schema, t.table_name, IF(s.unmerged, NULL, s.used_columns), IF(in_sliced >> in_driver & 1, in_driver, NULL)),
         {{sql `(SELECT ${s.logged_columns} FROM ${s.log_table} LIMIT 0)`}}
  INTO v_statement, v_kind, v_test, v_matches, v_nothing
  FROM plan p JOIN mview_table t ON t.mview_id = in_mview_id AND t.position = in_driver
  JOIN plan_source s ON s.plan_id = p.plan_id AND s.position = t.position WHERE p.plan_id = in_plan_id;
  -- Finding one match more than the change can account for spares counting them all.
  SET v_shortcuts = IF(in_sliced >> in_driver & 1, '', CONCAT({{range $i, $most := list "2" "32" "1024"}}{{if $i}},{{end}}
    {{sql (print " WHEN (SELECT " $most " FROM ${v_matches} ${v_test} LIMIT " $most ", 1) THEN 0")}}{{end}}));
  SET v_weight = {{sql `
    CAST(${IF(v_kind = 'SEMI', '-', '')}
      CASE (SELECT CASE WHEN IFNULL(SUM(fv$w), 0) = 0 THEN 0 WHEN SUM(fv$w) <= 2 THEN 2 WHEN SUM(fv$w) <= 32 THEN 32 WHEN SUM(fv$w) <= 1024 THEN 1024 ELSE -1 END
            FROM ${in_change} ${v_test})
      WHEN 0 THEN 0${v_shortcuts}
      ELSE (SELECT CASE (SELECT COUNT(*) FROM ${v_matches} ${v_test}) WHEN 0 THEN 1 WHEN SUM(fv$w) THEN -1 ELSE 0 END FROM ${in_change_again} ${v_test})
      END AS DECIMAL)`}};
  -- The LIMIT has the weight worked out once for a row, not once for each use.
  RETURN {{fill "v_statement" "weight" "v_weight" "from" "CONCAT(_from_clause(in_mview_id, in_plan_id, in_sliced, in_driver, v_nothing, 'UNMATCHED'), c_no_merge)"}};
END
