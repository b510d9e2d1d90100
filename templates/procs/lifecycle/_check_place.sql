-- Refuses to put a view's table where its schema is missing, or where there is a table that we did not make for it.
PROCEDURE _check_place(IN in_mview_id INT)
BEGIN
  DECLARE v_schema, v_name TEXT;
  DECLARE v_plan_id INT;
  SELECT mview_schema, mview_name, plan_id INTO v_schema, v_name, v_plan_id FROM mview WHERE mview_id = in_mview_id;
  CALL _check_schema(v_schema);
  IF _table_exists(v_schema, v_name) AND NOT IFNULL(_plan_at(v_schema, v_name) = v_plan_id, FALSE) THEN
    CALL _fail(CONCAT('A table that is not the view''s already exists: ', v_schema, '.', v_name));
  END IF;
END
