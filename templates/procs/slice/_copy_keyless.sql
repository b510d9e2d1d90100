-- Copies rows of a table with no key, and tells at which transaction they were read. That is known if the table was
-- not written meanwhile. If it is written each time, the rows are read under shared locks, and writers wait.
-- A deadlock that this loses is tried again.
PROCEDURE _copy_keyless(IN in_log_id INT, IN in_slice TEXT, IN in_copy LONGTEXT, OUT out_uow_id BIGINT)
copying: BEGIN
  DECLARE v_tries INT DEFAULT 5;
  DECLARE v_before, v_head BIGINT;
  CALL _watermark(out_uow_id);
  WHILE v_tries > 0 DO
    SET v_before = out_uow_id, v_tries = v_tries - 1;
    CALL _evaluate(in_copy);
    CALL _watermark(out_uow_id);
    SELECT head_uow_id INTO v_head FROM mvlog_state WHERE log_id = in_log_id;
    IF v_head <= v_before THEN
      LEAVE copying;
    END IF;
    CALL _run({{sql `DELETE FROM ${in_slice}`}});
  END WHILE;

  SELECT CONCAT('locked rows of ', table_schema, '.', table_name, ' while reading it; a primary key would avoid that') INTO @fv$remark
  FROM mvlogs WHERE log_id = in_log_id;
  SET v_tries = 20;
  WHILE v_tries > 0 DO
    BEGIN
      DECLARE EXIT HANDLER FOR 1213 BEGIN IF v_tries = 0 THEN RESIGNAL; END IF; END;
      SET v_tries = v_tries - 1;
      {{template "commit"}};
      SET TRANSACTION ISOLATION LEVEL REPEATABLE READ;
      START TRANSACTION;
      CALL _evaluate(in_copy);
      SET v_tries = 0;
    END;
  END WHILE;
  CALL _watermark(out_uow_id);
END
