-- The name of a table's change log in the install's schema. NULL if there is none or the table is gone, and the empty
-- string if the log is switched off.
FUNCTION get_mvlog(in_schema TEXT, in_table TEXT) RETURNS VARCHAR(64) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin
READS SQL DATA
BEGIN
  DECLARE v_name VARCHAR(64);
  DECLARE v_count INT;
  SELECT MAX(log_name) INTO v_name FROM mview WHERE mview_schema = _fold(in_schema) AND mview_name = _fold(in_table);
  IF v_name IS NOT NULL THEN
    RETURN v_name;
  END IF;
  SELECT COUNT(*) INTO v_count FROM information_schema.TABLES WHERE {{template "is table"}};
  SELECT MAX(IF(active_flag, mvlog_name, '')) INTO v_name FROM mvlogs
  WHERE table_schema = _fold(in_schema) AND table_name = _fold(in_table) AND (v_count > 0 OR is_remote);
  RETURN v_name;
END
