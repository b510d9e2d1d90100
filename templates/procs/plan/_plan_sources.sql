-- Has the server check the view's query, then records how to read each of its sources.
PROCEDURE _plan_sources(IN in_mview_id INT, IN in_plan_id INT)
BEGIN
  DECLARE v_position, v_source_id INT;
  DECLARE v_schema, v_table, v_log TEXT;
  DECLARE v_query LONGTEXT DEFAULT get_sql(in_mview_id);
  DECLARE sources CURSOR FOR
    SELECT t.position, t.table_schema, t.table_name, t.source_mview_id, l.mvlog_name
    FROM mview_table t LEFT JOIN mvlogs l ON l.log_id = t.log_id WHERE t.mview_id = in_mview_id ORDER BY t.position;
  CALL _expand_stars(in_mview_id, in_plan_id);
  CALL _check_query(in_mview_id, NULL);
  OPEN sources;
  each_source: LOOP
    {{fetch "sources" "v_position, v_schema, v_table, v_source_id, v_log" "each_source"}}
    IF v_source_id IS NOT NULL THEN
      CALL _open_view_log(v_source_id, NULL, v_log);
      UPDATE plan SET reads_views = TRUE WHERE plan_id = in_plan_id;
    ELSEIF v_log IS NULL THEN
      CALL _fail(CONCAT('The table has no change log; call create_mvlog for ', v_schema, '.', v_table));
    END IF;
    CALL _find_used_columns(in_mview_id, in_plan_id, v_position);
    INSERT INTO plan_source (plan_id, position, log_table, row_estimate, used_columns, logged_columns, identity, nettable, unmerged)
    SELECT in_plan_id, v_position, _quote(v_log), _estimate_rows(v_schema, v_table),
           GROUP_CONCAT(_quote(column_name) ORDER BY ordinal SEPARATOR ', '),
           GROUP_CONCAT(_from_log(column_name) ORDER BY ordinal SEPARATOR ', '),
           GROUP_CONCAT(_bytes_of(_quote(column_name), data_type, key_bytes) ORDER BY ordinal SEPARATOR ', '),
           -- Two JSON documents with the same text can differ in the types inside them.
           MAX(data_type = 'json') = 0,
           -- Through a merged derived table MySQL takes the two instants of a repeated hour for one.
           MAX(data_type = 'timestamp') AND v_query REGEXP {{template "readsInstant"}} AND NOT _is_mariadb() AND @@session.time_zone NOT REGEXP '^[-+]'
    FROM plan_used WHERE plan_id = in_plan_id AND position = v_position;
  END LOOP;
  CALL _check_query(in_mview_id, in_plan_id);
END
