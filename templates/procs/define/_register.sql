-- Adds a view to the catalog and makes its id the caller's LAST_INSERT_ID(). A draft or a helper is named after its id.
PROCEDURE _register(IN in_schema TEXT, IN in_name TEXT, IN in_type TEXT, IN in_role TEXT, OUT out_mview_id INT)
BEGIN
  IF UPPER(IFNULL(in_type, '')) NOT IN ('INCREMENTAL', 'COMPLETE') THEN
    CALL _fail(CONCAT('Unknown view type ', IFNULL(in_type, 'NULL'), '; use INCREMENTAL or COMPLETE'));
  END IF;
  INSERT INTO mview (mview_schema, mview_name, refresh_type, role)
  VALUES (IF(in_role = 'VIEW', in_schema, DATABASE()), IF(in_role = 'VIEW', in_name, CONCAT(UUID())), UPPER(in_type), in_role);
  SET out_mview_id = LAST_INSERT_ID(), @fv$last_insert_id = LAST_INSERT_ID();
  IF in_role <> 'VIEW' THEN
    UPDATE mview SET mview_name = CONCAT('fv$', out_mview_id, '_rows'), next_schema = in_schema, next_name = in_name
    WHERE mview_id = out_mview_id;
  END IF;
  INSERT INTO mview_option (mview_id) VALUES (out_mview_id);
END
