-- Adds a signal to the open transaction.
PROCEDURE _signal(OUT out_signal_id BIGINT)
BEGIN
  DECLARE v_callers_id BIGINT UNSIGNED DEFAULT LAST_INSERT_ID();
  IF NOT @@session.sql_log_bin OR @@session.binlog_format <> 'ROW' THEN
    CALL _require_binlog();
  END IF;
  INSERT INTO mview_signal () VALUES ();
  SET out_signal_id = LAST_INSERT_ID();
  DO LAST_INSERT_ID(v_callers_id);
END
