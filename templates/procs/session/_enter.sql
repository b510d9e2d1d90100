-- Starts a public routine: commits the caller's transaction, as DDL would, and saves the settings that _leave restores.
PROCEDURE _enter()
BEGIN
  DECLARE v_half_done INT;
  IF @fv$locks IS NOT NULL THEN
    -- KILL QUERY ended an earlier call without running its handlers.
    SELECT COUNT(*) INTO v_half_done FROM mview WHERE dirty AND FIND_IN_SET(mview_id, @fv$locks);
    IF v_half_done THEN
      {{template "rollback"}};
    END IF;
    SET @fv$last_insert_id = LAST_INSERT_ID();
    CALL _leave();
  END IF;
  SET {{range settings}}@fv${{.Name}} = @@session.{{.Name}}, {{end}}@fv$last_insert_id = LAST_INSERT_ID(), @fv$locks = '';
  SET SESSION {{range $i, $s := fixedSettings}}{{if $i}}, {{end}}{{.Name}} = {{.Fixed}}{{end}};
  CALL _begin();
END
