-- Drops the logs of locked views that no feed and no enabled view reads.
PROCEDURE _close_view_logs()
BEGIN
  DECLARE v_id INT;
  DECLARE v_log TEXT;
  DECLARE unread CURSOR FOR
    SELECT m.mview_id, m.log_name FROM mview m LEFT JOIN mview_option o ON o.mview_id = m.mview_id
    WHERE m.log_name IS NOT NULL AND FIND_IN_SET(m.mview_id, @fv$locks) AND NOT IFNULL(o.feed OR o.into_table IS NOT NULL, FALSE)
      AND NOT EXISTS (SELECT 1 FROM mview_table t JOIN mview r ON r.mview_id = t.mview_id WHERE t.source_mview_id = m.mview_id AND r.enabled);
  OPEN unread;
  each_log: LOOP
    {{fetch "unread" "v_id, v_log" "each_log"}}
    UPDATE mview SET log_name = NULL, log_head_uow_id = 0 WHERE mview_id = v_id;
    CALL _drop_table(v_log);
  END LOOP;
END
