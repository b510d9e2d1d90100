{{- $source := "IF(t.position = in_driver, in_driver_text, _source_text(t.table_schema, t.table_name, IF(s.unmerged, NULL, s.used_columns), IF(in_sliced >> t.position & 1, t.position, NULL)))" -}}
-- A view's FROM and WHERE. in_sliced is the set of sources that are read from slices, and in_driver_text stands in for
-- the source at in_driver. in_role says how: CHANGE (weighted rows that must match), UNMATCHED (an optional source
-- that matches nothing) or PLAIN.
FUNCTION _from_clause(in_mview_id INT, in_plan_id INT, in_sliced BIGINT UNSIGNED, in_driver INT, in_driver_text LONGTEXT, in_role TEXT) RETURNS LONGTEXT
READS SQL DATA
BEGIN
  DECLARE v_from, v_exists, v_where, v_alias LONGTEXT;
  DECLARE v_union BOOLEAN;
  SELECT
    GROUP_CONCAT(IF(t.join_kind IN ('FIRST', 'INNER', 'LEFT'), CONCAT(
      CASE WHEN t.join_kind = 'FIRST' THEN ''
           WHEN t.join_kind = 'LEFT' AND NOT (t.position <=> in_driver AND in_role = 'CHANGE') THEN '\nLEFT JOIN '
           WHEN t.join_on IS NULL AND t.join_using IS NULL THEN '\nCROSS JOIN ' ELSE '\nJOIN ' END,
      {{$source}},
      ' AS ', _quote(t.alias), COALESCE(CONCAT(' ON ', t.join_on), CONCAT(' USING (', t.join_using, ')'), '')), NULL)
      ORDER BY t.position SEPARATOR ''),
    GROUP_CONCAT(IF(t.join_kind IN ('SEMI', 'ANTI') AND NOT (t.position <=> in_driver AND in_role = 'UNMATCHED'), CONCAT(
      IF(t.join_kind = 'ANTI', 'NOT ', ''), 'EXISTS (SELECT 1 FROM ',
      {{$source}},
      ' AS ', _quote(t.alias), ' WHERE ', t.join_on, ')'), NULL) ORDER BY t.position SEPARATOR ' AND '),
    MAX(t.join_kind = 'UNION')
  INTO v_from, v_exists, v_union
  FROM mview_table t LEFT JOIN plan_source s ON s.plan_id = in_plan_id AND s.position = t.position
  WHERE t.mview_id = in_mview_id;

  IF v_union THEN
    -- The branches that did not change give no rows, but they have a say in the columns' types.
    SELECT GROUP_CONCAT(CONCAT('SELECT ', IF(t.position <=> in_driver, '*', IFNULL(s.used_columns, '*')),
             IF(in_role = 'CHANGE' AND t.position <> in_driver, ', 0 AS fv$w', ''), ' FROM ',
             {{$source}},
             ' AS ', _quote(t.alias), IF(in_role = 'CHANGE' AND t.position <> in_driver, ' WHERE FALSE', ''))
             ORDER BY t.position SEPARATOR '\nUNION ALL '), MAX(IF(t.position = 0, t.alias, NULL))
    INTO v_from, v_alias
    FROM mview_table t LEFT JOIN plan_source s ON s.plan_id = in_plan_id AND s.position = t.position
    WHERE t.mview_id = in_mview_id;
    SET v_from = {{sql `(${v_from}) AS ${_quote(v_alias)}`}};
  END IF;

  SELECT GROUP_CONCAT('(', expr, ')' ORDER BY position SEPARATOR ' AND ') INTO v_where
  FROM mview_expr WHERE mview_id = in_mview_id AND expr_type = 'WHERE';
  RETURN CONCAT('FROM ', v_from, IFNULL(CONCAT('\nWHERE ', NULLIF(CONCAT_WS(' AND ', v_where, v_exists), '')), ''));
END
