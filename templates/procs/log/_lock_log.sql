-- Starts a transaction and locks a table's row in mvlogs, or fails.
PROCEDURE _lock_log(IN in_schema TEXT, IN in_table TEXT, OUT out_log_id INT)
BEGIN
  CALL _require_binlog();
  CALL _begin();
  SELECT MAX(log_id) INTO out_log_id FROM mvlogs WHERE table_schema = _fold(in_schema) AND table_name = _fold(in_table) FOR UPDATE;
  IF out_log_id IS NULL THEN
    ROLLBACK AND NO CHAIN NO RELEASE;
    CALL _fail(CONCAT('No change log for the table ', COALESCE(in_schema, 'NULL'), '.', COALESCE(in_table, 'NULL')));
  END IF;
END
