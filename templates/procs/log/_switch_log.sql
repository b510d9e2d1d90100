-- Switches a table's log on or off.
PROCEDURE _switch_log(IN in_schema TEXT, IN in_table TEXT, IN in_active BOOLEAN)
BEGIN
  DECLARE v_log_id INT;
  CALL _lock_log(in_schema, in_table, v_log_id);
  UPDATE mvlogs SET active_flag = in_active WHERE log_id = v_log_id;
  COMMIT AND NO CHAIN NO RELEASE;
END
