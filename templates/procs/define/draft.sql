-- Like create, but the view gets its name only from publish, so the name may be taken. Discards an earlier draft of
-- that name. Leaves the id in LAST_INSERT_ID().
PROCEDURE draft(IN in_schema TEXT, IN in_name TEXT, IN in_type TEXT)
BEGIN
  DECLARE v_id INT;
  {{template "enter"}}
  CALL _check_view_name(in_schema, in_name, TRUE);
  SELECT MAX(mview_id) INTO v_id FROM mview WHERE role = 'DRAFT' AND next_schema = _fold(in_schema) AND next_name = _fold(in_name);
  IF v_id IS NOT NULL THEN
    CALL _drop(v_id);
  END IF;
  CALL _register(_fold(in_schema), _fold(in_name), in_type, 'DRAFT', v_id);
  CALL _leave();
END
