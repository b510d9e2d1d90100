-- Runs a statement that moves a view's rows and evaluates none of its expressions: strictly, and in UTC, where no
-- hour is repeated and so no TIMESTAMP is taken for another. After an error, _leave restores the time zone.
PROCEDURE _write(IN in_sql LONGTEXT)
BEGIN
  DECLARE v_time_zone VARCHAR(64) DEFAULT @@session.time_zone;
  SET SESSION time_zone = '+00:00';
  CALL _execute(in_sql, NULL);
  SET SESSION time_zone = v_time_zone;
END
