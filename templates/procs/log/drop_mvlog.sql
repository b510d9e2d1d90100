-- Drops a table's change log. Fails while a view reads it.
PROCEDURE drop_mvlog(IN in_schema TEXT, IN in_table TEXT)
BEGIN
  DECLARE v_log_id INT;
  DECLARE v_name, v_reader TEXT;
  CALL _lock_log(in_schema, in_table, v_log_id);
  SELECT MIN(CONCAT(v.mview_schema, '.', v.mview_name)) INTO v_reader
  FROM mview_table t JOIN mview v ON v.mview_id = t.mview_id WHERE t.log_id = v_log_id;
  IF v_reader IS NOT NULL THEN
    ROLLBACK AND NO CHAIN NO RELEASE;
    CALL _fail(CONCAT('The view ', v_reader, ' reads the log of ', in_schema, '.', in_table));
  END IF;
  SELECT mvlog_name INTO v_name FROM mvlogs WHERE log_id = v_log_id;
  DELETE FROM mvlogs WHERE log_id = v_log_id;
  CALL _run({{sql `DROP TABLE IF EXISTS ${_quote(v_name)}`}});
  CALL _begin();
  DELETE FROM mvlog_state WHERE log_id = v_log_id;
  DELETE FROM mvlog_gaps WHERE log_id = v_log_id;
  COMMIT AND NO CHAIN NO RELEASE;
END
