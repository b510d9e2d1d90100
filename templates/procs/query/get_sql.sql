-- A view's SELECT, ready to run; NULL while it has no table or no column.
FUNCTION get_sql(in_mview_id BIGINT) RETURNS LONGTEXT
READS SQL DATA
BEGIN
  DECLARE v_callers_limit BIGINT UNSIGNED DEFAULT @@session.group_concat_max_len;
  DECLARE v_query LONGTEXT;
  DECLARE v_type TEXT;
  SELECT MAX(m.refresh_type), MAX(e.expr) INTO v_type, v_query
  FROM mview m LEFT JOIN mview_expr e ON e.mview_id = m.mview_id AND e.expr_type = 'SELECT' WHERE m.mview_id = in_mview_id;
  IF v_type IS NULL THEN
    CALL _fail(CONCAT('No view has the id ', IFNULL(in_mview_id, 'NULL')));
  ELSEIF v_type = 'INCREMENTAL' THEN
    SET SESSION group_concat_max_len = 1073741824;
    SET v_query = _query(in_mview_id, _from_clause(in_mview_id, NULL, 0, NULL, NULL, 'PLAIN'));
    SET SESSION group_concat_max_len = v_callers_limit;
  END IF;
  RETURN v_query;
END
