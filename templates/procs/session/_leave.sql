-- Ends a public routine: commits, releases the views and gives the session back as it was.
PROCEDURE _leave()
BEGIN
  DECLARE v_locks TEXT DEFAULT @fv$locks;
  {{template "commit"}};
  WHILE v_locks <> '' DO
    DO RELEASE_LOCK(_lock_name(CONCAT('view', SUBSTRING_INDEX(v_locks, ',', 1))));
    SET v_locks = SUBSTRING(v_locks, LOCATE(',', v_locks) + 1);
  END WHILE;
  IF @fv$locks IS NOT NULL THEN
    SET SESSION {{range $i, $s := settings}}{{if $i}}, {{end}}{{.Name}} = @fv${{.Name}}{{end}};
    DO LAST_INSERT_ID(@fv$last_insert_id);
  END IF;
  SET @fv$locks = NULL, @fv$sql = NULL;
END
