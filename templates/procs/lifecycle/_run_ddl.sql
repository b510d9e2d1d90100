-- Runs DDL on a table that users read. While it waits for an open transaction it holds up new readers, so it waits a
-- second at a time, for about two minutes in all.
PROCEDURE _run_ddl(IN in_statement LONGTEXT)
BEGIN
  DECLARE v_tries INT DEFAULT 60;
  DECLARE v_done BOOLEAN DEFAULT FALSE;
  SET SESSION lock_wait_timeout = 1;
  WHILE NOT v_done DO
    BEGIN
      DECLARE EXIT HANDLER FOR 1205
      BEGIN
        SET v_tries = v_tries - 1;
        IF v_tries = 0 THEN
          CALL _fail(CONCAT('An open transaction keeps using the table: ', in_statement));
        END IF;
        DO SLEEP(1);
      END;
      CALL _run(in_statement);
      SET v_done = TRUE;
    END;
  END WHILE;
  SET SESSION lock_wait_timeout = @fv$lock_wait_timeout;
  CALL _begin();
END
