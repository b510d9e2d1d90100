-- Deletes the rows that "table WHERE ... ORDER BY ..." picks, in commits so small that no writer notices them.
PROCEDURE _delete_in_batches(IN in_rows LONGTEXT)
BEGIN
  DECLARE v_deleted BIGINT;
  REPEAT
    CALL _run({{sql `DELETE FROM ${in_rows} LIMIT 2000`}});
    SET v_deleted = @fv$rows;
    CALL _begin();
  UNTIL v_deleted < 2000 END REPEAT;
END
