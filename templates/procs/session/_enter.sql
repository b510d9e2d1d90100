-- Starts a public routine: commits the caller's transaction, as DDL would, and saves the settings that _leave restores.
PROCEDURE _enter()
BEGIN
  IF @fv$locks IS NOT NULL THEN
    CALL _recover();
  END IF;
  SET {{range settings}}@fv${{.Name}} = @@session.{{.Name}}, {{end}}@fv$last_insert_id = LAST_INSERT_ID(), @fv$locks = '';
  SET SESSION {{range $i, $s := fixedSettings}}{{if $i}}, {{end}}{{.Name}} = {{.Fixed}}{{end}};
  CALL _begin();
END
