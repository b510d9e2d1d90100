-- Finds the columns of a source that the view uses: those without which the server refuses its query.
PROCEDURE _find_used_columns(IN in_mview_id INT, IN in_plan_id INT, IN in_position INT)
BEGIN
  DECLARE v_query LONGTEXT DEFAULT _result_query(in_mview_id, _from_clause(in_mview_id, NULL, 0, in_position, {{text "<<source>>"}}, 'PLAIN'));
  DECLARE v_schema, v_table, v_kind, v_error TEXT;
  DECLARE v_others, v_on LONGTEXT;
  DECLARE v_union, v_is_view BOOLEAN;
  DECLARE v_ordinal, v_used INT DEFAULT 0;
  SELECT table_schema, table_name, join_kind, join_on, source_mview_id IS NOT NULL INTO v_schema, v_table, v_kind, v_on, v_is_view
  FROM mview_table WHERE mview_id = in_mview_id AND position = in_position;
  SELECT MAX(join_kind = 'UNION') INTO v_union FROM mview_table WHERE mview_id = in_mview_id;

  INSERT INTO plan_used (plan_id, position, ordinal, column_name, data_type, key_bytes)
  SELECT in_plan_id, in_position, c.ordinal_position, c.column_name, c.data_type, {{template "keyBytes"}}
  FROM information_schema.columns c
  WHERE c.table_schema = v_schema AND c.table_name = v_table AND NOT ((v_union OR v_is_view) AND c.extra LIKE '%INVISIBLE%')
    AND (v_union OR _mentions(IF(v_kind IN ('SEMI', 'ANTI'), v_on, v_query), c.column_name));

  -- In a subquery a missing column could be taken from the outer query instead, so there the server cannot tell us.
  each_column: WHILE NOT v_union AND v_kind NOT IN ('SEMI', 'ANTI') DO
    SELECT MIN(ordinal) INTO v_ordinal FROM plan_used WHERE plan_id = in_plan_id AND position = in_position AND ordinal > v_ordinal;
    IF v_ordinal IS NULL THEN
      LEAVE each_column;
    END IF;
    SELECT IFNULL(GROUP_CONCAT(_quote(column_name)), '1') INTO v_others
    FROM plan_used WHERE plan_id = in_plan_id AND position = in_position AND ordinal <> v_ordinal;
    CALL _try_query({{fill "v_query" "source" "_source_text(v_schema, v_table, v_others, NULL)"}}, v_error);
    IF v_error IS NULL THEN
      DELETE FROM plan_used WHERE plan_id = in_plan_id AND position = in_position AND ordinal = v_ordinal;
    END IF;
  END WHILE;

  -- A source whose rows are only counted still needs one column to select.
  SELECT COUNT(*) INTO v_used FROM plan_used WHERE plan_id = in_plan_id AND position = in_position;
  INSERT INTO plan_used (plan_id, position, ordinal, column_name, data_type, key_bytes)
  SELECT in_plan_id, in_position, c.ordinal_position, c.column_name, c.data_type, {{template "keyBytes"}}
  FROM information_schema.columns c
  WHERE c.table_schema = v_schema AND c.table_name = v_table AND v_used = 0 AND c.extra NOT LIKE '%INVISIBLE%'
  ORDER BY c.column_key = 'PRI' DESC, c.ordinal_position LIMIT 1;
END
