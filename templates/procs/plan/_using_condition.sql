-- A USING list as a condition. Each column's partner is in the first earlier table that has it.
FUNCTION _using_condition(in_mview_id INT, in_plan_id INT, in_position INT, in_using LONGTEXT) RETURNS LONGTEXT
READS SQL DATA
BEGIN
  DECLARE v_list LONGTEXT DEFAULT _split_list(in_using);
  DECLARE v_condition LONGTEXT;
  DECLARE v_alias, v_partner, v_name TEXT;
  SELECT alias INTO v_alias FROM mview_table WHERE mview_id = in_mview_id AND position = in_position;
  WHILE v_list IS NOT NULL DO
    SET v_name = _unquote(_head(v_list)), v_list = _tail(v_list);
    SELECT t.alias INTO v_partner
    FROM mview_table t JOIN plan_used u ON u.plan_id = in_plan_id AND u.position = t.position
    WHERE t.mview_id = in_mview_id AND t.join_kind NOT IN ('SEMI', 'ANTI') AND LOWER(u.column_name) = LOWER(v_name)
    ORDER BY t.position LIMIT 1;
    SET v_condition = CONCAT_WS(' AND ', v_condition, CONCAT(_qualify(v_partner, v_name), ' = ', _qualify(v_alias, v_name)));
  END WHILE;
  RETURN v_condition;
END
