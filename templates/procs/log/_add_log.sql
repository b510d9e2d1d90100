-- Makes and registers a table's log, unless there is one or the table is a view's. in_select gives the table's columns;
-- if it is empty, flexcdc adds them.
PROCEDURE _add_log(IN in_schema TEXT, IN in_table TEXT, IN in_is_remote BOOLEAN, IN in_select LONGTEXT)
body: BEGIN
  -- No two logs ever share a name, so a flexcdc that is behind cannot take one for another.
  DECLARE v_name TEXT DEFAULT CONCAT('mvlog_', LEFT(REGEXP_REPLACE(LOWER(CONCAT(in_schema, '_', in_table)), '[^a-z0-9]+', '_'), 44),
                                     '_', LEFT(SHA2(UUID(), 256), 12));
  DECLARE v_count INT;
  DECLARE v_callers_id BIGINT UNSIGNED DEFAULT LAST_INSERT_ID();
  CALL _begin();
  SELECT COUNT(*) INTO v_count FROM (
    SELECT 1 FROM mvlogs WHERE table_schema = in_schema AND table_name = in_table
    UNION ALL SELECT 1 FROM mview WHERE mview_schema = in_schema AND mview_name = in_table AND NOT in_is_remote
  ) taken;
  IF v_count > 0 THEN
    COMMIT AND NO CHAIN NO RELEASE;
    LEAVE body;
  END IF;

  CALL _create_log_table(v_name, in_select);
  CALL _begin();
  INSERT IGNORE INTO mvlogs (table_schema, table_name, mvlog_name, is_remote) VALUES (in_schema, in_table, v_name, in_is_remote);
  IF ROW_COUNT() = 1 THEN
    INSERT INTO mvlog_state (log_id) VALUES (LAST_INSERT_ID());
    COMMIT AND NO CHAIN NO RELEASE;
  ELSE -- another session was quicker
    CALL _run({{sql `DROP TABLE ${_quote(v_name)}`}});
  END IF;
  DO LAST_INSERT_ID(v_callers_id);
END
