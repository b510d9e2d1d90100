-- Records a view's name, also where other views read it.
PROCEDURE _set_name(IN in_mview_id INT, IN in_schema TEXT, IN in_name TEXT)
BEGIN
  DECLARE v_reader_id, v_plan_id INT;
  DECLARE readers CURSOR FOR
    SELECT DISTINCT r.mview_id, r.plan_id FROM mview_table t JOIN mview r ON r.mview_id = t.mview_id WHERE t.source_mview_id = in_mview_id AND r.enabled;
  UPDATE mview_table SET table_schema = in_schema, table_name = in_name WHERE source_mview_id = in_mview_id;
  OPEN readers;
  each_reader: LOOP
    {{fetch "readers" "v_reader_id, v_plan_id" "each_reader"}}
    CALL _plan_quiet_statements(v_reader_id, v_plan_id);
  END LOOP;
  UPDATE mview SET mview_schema = in_schema, mview_name = in_name, role = 'VIEW', next_schema = NULL, next_name = NULL WHERE mview_id = in_mview_id;
END
