-- The name of a table's change log in the install's schema. NULL if there is none or the table is gone, and the empty
-- string if the log is switched off.
FUNCTION get_mvlog(in_schema TEXT, in_table TEXT) RETURNS VARCHAR(64)
READS SQL DATA
BEGIN
  DECLARE v_name VARCHAR(64);
  DECLARE v_exists BOOLEAN DEFAULT _table_exists(in_schema, in_table);
  SET in_schema = _fold(in_schema), in_table = _fold(in_table);
  SELECT MAX(log_name) INTO v_name FROM mview WHERE mview_schema = in_schema AND mview_name = in_table;
  IF v_name IS NOT NULL THEN
    RETURN v_name;
  END IF;
  SELECT MAX(IF(active_flag, mvlog_name, '')) INTO v_name FROM mvlogs
  WHERE table_schema = in_schema AND table_name = in_table AND (is_remote OR v_exists);
  RETURN v_name;
END
