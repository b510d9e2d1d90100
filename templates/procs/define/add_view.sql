-- Like add_table, for a view that is given by its id.
PROCEDURE add_view(IN in_mview_id BIGINT, IN in_source_id BIGINT, IN in_alias TEXT, IN in_join LONGTEXT)
BEGIN
  DECLARE v_schema, v_name TEXT;
  DECLARE v_allowed BOOLEAN;
  {{template "enter"}}
  CALL _edit(in_mview_id, 'INCREMENTAL');
  SELECT MAX(s.mview_schema), MAX(s.mview_name), MAX(s.role = 'VIEW' OR s.owner_id <=> IFNULL(m.owner_id, m.mview_id))
  INTO v_schema, v_name, v_allowed
  FROM mview s JOIN mview m ON m.mview_id = in_mview_id WHERE s.mview_id = in_source_id;
  IF v_name IS NULL THEN
    CALL _fail(CONCAT('No view has the id ', IFNULL(in_source_id, 'NULL')));
  ELSEIF NOT v_allowed THEN
    CALL _fail(CONCAT('View ', in_source_id, ' is a draft, or a helper of another view'));
  END IF;
  CALL _add_source(in_mview_id, v_schema, v_name, in_alias, in_join, NULL, in_source_id);
  CALL _leave();
END
