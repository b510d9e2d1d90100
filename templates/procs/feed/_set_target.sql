-- Sets the table that a view's changes are appended to: schema.table, or a table in the view's schema.
PROCEDURE _set_target(IN in_mview_id INT, IN in_target TEXT)
BEGIN
  DECLARE v_dot INT DEFAULT LOCATE('.', _mask(in_target));
  DECLARE v_schema, v_table TEXT;
  SELECT _fold(IF(v_dot = 0, IFNULL(next_schema, mview_schema), _unquote(TRIM(LEFT(in_target, v_dot - 1))))),
         _fold(_unquote(TRIM(SUBSTRING(in_target, v_dot + 1))))
  INTO v_schema, v_table FROM mview WHERE mview_id = in_mview_id;
  IF in_target IS NOT NULL AND NOT _table_exists(v_schema, v_table) THEN
    CALL _fail(CONCAT('The target table does not exist: ', in_target));
  END IF;
  UPDATE mview_option SET into_schema = v_schema, into_table = v_table, into_statement = NULL
  WHERE mview_id = in_mview_id AND NOT (into_schema <=> v_schema AND into_table <=> v_table);
END
