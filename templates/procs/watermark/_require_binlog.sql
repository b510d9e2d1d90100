-- Fails unless this session's changes reach the binlog as rows, which is the only way for flexcdc to learn of them.
PROCEDURE _require_binlog()
BEGIN
  IF NOT @@session.sql_log_bin THEN
    CALL _fail('sql_log_bin is OFF in this session and must be ON, or flexcdc cannot follow it');
  ELSEIF @@session.binlog_format <> 'ROW' THEN
    CALL _fail(CONCAT('binlog_format is ', @@session.binlog_format, ' in this session and must be ROW, or flexcdc cannot follow it'));
  END IF;
END
