-- Records the stored functions that a view may call. The binlog shows no changed row when one is defined anew.
PROCEDURE _plan_functions(IN in_mview_id INT, IN in_plan_id INT)
BEGIN
  DECLARE v_query LONGTEXT DEFAULT REGEXP_REPLACE(LOWER(get_sql(in_mview_id)), {{string `[\x60\s]`}}, '');
  INSERT INTO plan_function (plan_id, function_schema, function_name, created, body)
  SELECT in_plan_id, routine_schema, routine_name, created, SHA2(routine_definition, 256) FROM information_schema.routines
  WHERE routine_type = 'FUNCTION' AND routine_schema <> DATABASE()
    AND LOCATE(REGEXP_REPLACE(LOWER(CONVERT(CONCAT(routine_schema, '.', routine_name, '(') USING utf8mb4)) COLLATE utf8mb4_bin, {{string `[\x60\s]`}}, ''), v_query);
END
