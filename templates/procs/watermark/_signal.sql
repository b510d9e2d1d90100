-- Adds a signal to the open transaction.
PROCEDURE _signal(OUT out_signal_id BIGINT)
BEGIN
  DECLARE v_callers_id BIGINT UNSIGNED DEFAULT LAST_INSERT_ID();
  INSERT INTO mview_signal () VALUES ();
  SET out_signal_id = LAST_INSERT_ID();
  DO LAST_INSERT_ID(v_callers_id);
END
