-- Splits ON, USING and WHERE into conjuncts, and chooses the columns that slices are indexed on.
PROCEDURE _plan_conjuncts(IN in_mview_id INT, IN in_plan_id INT)
BEGIN
  DECLARE v_owner INT;
  DECLARE v_condition, v_using, v_list LONGTEXT;
  DECLARE conditions CURSOR FOR
    SELECT position, join_on, join_using FROM mview_table WHERE mview_id = in_mview_id AND COALESCE(join_on, join_using) IS NOT NULL
    UNION ALL
    SELECT 0, expr, NULL FROM mview_expr WHERE mview_id = in_mview_id AND expr_type = 'WHERE'
      AND NOT EXISTS (SELECT 1 FROM mview_table WHERE mview_id = in_mview_id AND join_kind = 'UNION');
  OPEN conditions;
  each_condition: LOOP
    {{fetch "conditions" "v_owner, v_condition, v_using" "each_condition"}}
    SET v_condition = IFNULL(v_condition, _using_condition(in_mview_id, in_plan_id, v_owner, v_using)), v_list = _conjuncts(v_condition);
    UPDATE plan_source SET match_condition = v_condition WHERE plan_id = in_plan_id AND position = v_owner AND v_owner > 0;
    WHILE v_list IS NOT NULL DO
      CALL _add_conjunct(in_mview_id, in_plan_id, v_owner, _head(v_list));
      SET v_list = _tail(v_list);
    END WHILE;
  END LOOP;

  UPDATE plan_used u JOIN mview_table t ON t.mview_id = in_mview_id AND t.position = u.position
  JOIN plan_conjunct c ON c.plan_id = u.plan_id AND c.names >> u.position & 1 AND BIT_COUNT(c.names) > 1
  SET u.joins = TRUE WHERE u.plan_id = in_plan_id AND _names_column(c.conjunct, t.alias, u.column_name);
  UPDATE plan_source s SET indexes = (
    SELECT IFNULL(SUBSTRING_INDEX(GROUP_CONCAT(', KEY (', _index_part(column_name, data_type, key_bytes, 1024), ')'
                                               ORDER BY ordinal SEPARATOR '\n'), '\n, KEY', 16), '')
    FROM plan_used u WHERE u.plan_id = s.plan_id AND u.position = s.position AND u.joins)
  WHERE plan_id = in_plan_id;
END
