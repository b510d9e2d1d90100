-- The columns of the PRIMARY key that the user gave a view, or NULL.
FUNCTION _primary_columns(in_mview_id INT, in_plan_id INT) RETURNS LONGTEXT
READS SQL DATA
BEGIN
  DECLARE v_alias TEXT;
  DECLARE v_list LONGTEXT;
  SELECT MAX(alias), MAX(expr) INTO v_alias, v_list FROM mview_expr WHERE mview_id = in_mview_id AND expr_type = 'PRIMARY';
  RETURN IF(v_list IS NULL, NULL, _index_columns(in_plan_id, v_alias, v_list, FALSE));
END
