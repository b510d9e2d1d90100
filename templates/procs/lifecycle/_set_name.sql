-- Records a view's name, also where other views read it.
PROCEDURE _set_name(IN in_mview_id INT, IN in_schema TEXT, IN in_name TEXT)
BEGIN
  UPDATE mview_table SET table_schema = in_schema, table_name = in_name WHERE source_mview_id = in_mview_id;
  UPDATE mview SET mview_schema = in_schema, mview_name = in_name, role = 'VIEW', next_schema = NULL, next_name = NULL WHERE mview_id = in_mview_id;
END
