-- Runs a RENAME TABLE for a view and settles it.
PROCEDURE _rename_tables(IN in_mview_id INT, IN in_renames TEXT)
BEGIN
  UPDATE mview SET renaming = TRUE WHERE mview_id = in_mview_id;
  BEGIN
    DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN CALL _settle(in_mview_id); RESIGNAL; END;
    CALL _run_ddl({{sql `RENAME TABLE ${in_renames}`}});
  END;
  CALL _settle(in_mview_id);
END
