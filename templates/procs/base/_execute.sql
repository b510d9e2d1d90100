-- The one place that runs generated SQL. A NULL in_mode keeps the install's strict sql_mode.
-- Leaves the number of rows affected in @fv$rows.
-- MySQL fixes the type of a user variable in a routine at its first run, so each of ours only ever holds one type.
PROCEDURE _execute(IN in_sql LONGTEXT, IN in_mode TEXT)
BEGIN
  -- As an error, 1265 still has a warning's SQLSTATE, so MySQL would run none of the callers' handlers for it.
  DECLARE CONTINUE HANDLER FOR 1265
  BEGIN
    GET DIAGNOSTICS @fv$rows = ROW_COUNT;
    IF @fv$rows < 0 THEN
      RESIGNAL SQLSTATE '22001';
    END IF;
  END;
  IF in_mode IS NOT NULL THEN
    SET SESSION sql_mode = in_mode;
  END IF;
  SET @fv$sql = in_sql;
  PREPARE fv$statement FROM @fv$sql;
  EXECUTE fv$statement;
  SET @fv$rows = ROW_COUNT();
  DEALLOCATE PREPARE fv$statement;
END
