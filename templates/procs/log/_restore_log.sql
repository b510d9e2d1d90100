-- Creates the table of a log again, after someone has dropped it by hand.
PROCEDURE _restore_log(IN in_name TEXT)
BEGIN
  DECLARE v_count INT;
  SELECT COUNT(*) INTO v_count FROM mvlogs WHERE mvlog_name = in_name;
  IF v_count > 0 THEN
    CALL _create_log_table(in_name, '');
  END IF;
END
