-- Acts on a view's feed options, which the open transaction has changed. A new target first gets all of the view's rows.
PROCEDURE _update_feed(IN in_mview_id INT)
BEGIN
  DECLARE v_plan_id INT;
  DECLARE v_feed, v_wants_log, v_new_target BOOLEAN;
  DECLARE v_log, v_schema, v_table TEXT;
  DECLARE v_into LONGTEXT;
  SELECT m.plan_id, m.log_name, o.feed, o.into_schema, o.into_table, o.feed OR o.into_table IS NOT NULL, o.into_statement IS NULL
  INTO v_plan_id, v_log, v_feed, v_schema, v_table, v_wants_log, v_new_target
  FROM mview m JOIN mview_option o ON o.mview_id = m.mview_id WHERE m.mview_id = in_mview_id;
  IF v_plan_id IS NOT NULL AND v_wants_log THEN
    SET v_into = _into_statement(in_mview_id, v_plan_id);
    IF v_log IS NULL THEN
      -- Making the log commits, and the options must not be committed before the target has its rows.
      {{template "rollback"}};
      CALL _open_view_log(in_mview_id, NULL, v_log);
    END IF;
    UPDATE mview SET dirty = dirty + 1 WHERE mview_id = in_mview_id;
    UPDATE mview_option SET feed = v_feed, into_schema = v_schema, into_table = v_table, into_statement = v_into WHERE mview_id = in_mview_id;
    IF v_new_target THEN
      CALL _copy_to_target(in_mview_id);
    END IF;
    UPDATE mview SET dirty = dirty - 1 WHERE mview_id = in_mview_id;
  END IF;
  CALL _close_view_logs();
END
