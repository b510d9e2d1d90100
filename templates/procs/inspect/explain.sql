-- Returns the statements that a refresh of an enabled view and its helpers would run, and advice: the indexes that it
-- misses and the tables that need a key. The statements are those for a change to one table while the others are quiet.
PROCEDURE explain(IN in_mview_id BIGINT)
BEGIN
  {{template "enter"}}
  IF NOT is_enabled(in_mview_id) <=> TRUE THEN
    CALL _lock(in_mview_id);
    CALL _fail(CONCAT('The view is not enabled: ', _title(in_mview_id)));
  END IF;
  DROP TEMPORARY TABLE IF EXISTS fv$out;
  CREATE TEMPORARY TABLE fv$out (n INT NOT NULL AUTO_INCREMENT PRIMARY KEY, `view` TEXT, step TEXT, statement LONGTEXT) ENGINE=InnoDB CHARACTER SET utf8mb4;
  CALL _explain_family(in_mview_id);
  SELECT `view`, step, statement FROM fv$out ORDER BY n;
  DROP TEMPORARY TABLE fv$out;
  CALL _leave();
END
