-- Locks a view whose definition is to change. It must be disabled and, unless in_type is NULL, of that type.
PROCEDURE _edit(IN in_mview_id BIGINT, IN in_type TEXT)
BEGIN
  DECLARE v_enabled BOOLEAN;
  DECLARE v_type TEXT;
  CALL _lock(in_mview_id);
  SELECT enabled, refresh_type INTO v_enabled, v_type FROM mview WHERE mview_id = in_mview_id;
  IF v_enabled THEN
    CALL _fail(CONCAT('The view is enabled; disable it to change its definition: ', _title(in_mview_id)));
  ELSEIF v_type <> in_type THEN
    CALL _fail(CONCAT('The view is ', v_type, ' and takes ', IF(v_type = 'COMPLETE', 'set_definition', 'add_table and add_expr'),
                      ': ', _title(in_mview_id)));
  END IF;
END
