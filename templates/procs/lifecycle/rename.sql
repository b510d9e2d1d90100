-- Renames a view or moves it to another schema, enabled or not.
PROCEDURE rename(IN in_mview_id BIGINT, IN in_schema TEXT, IN in_name TEXT)
BEGIN
  DECLARE v_schema, v_name TEXT;
  DECLARE v_plan_id INT;
  {{template "enter"}}
  CALL _lock(in_mview_id);
  CALL _require_view(in_mview_id);
  SELECT mview_schema, mview_name, plan_id INTO v_schema, v_name, v_plan_id FROM mview WHERE mview_id = in_mview_id;
  SET in_schema = _fold(in_schema), in_name = _fold(in_name);
  IF NOT get_id(in_schema, in_name) <=> in_mview_id THEN
    CALL _check_view_name(in_schema, in_name, FALSE);
    IF _plan_at(v_schema, v_name) = v_plan_id THEN
      CALL _check_schema(in_schema);
      UPDATE mview SET next_schema = in_schema, next_name = in_name WHERE mview_id = in_mview_id;
      CALL _rename_tables(in_mview_id, {{sql `${_qualify(v_schema, v_name)} TO ${_qualify(in_schema, in_name)}`}});
    ELSE
      CALL _set_name(in_mview_id, in_schema, in_name);
    END IF;
  END IF;
  CALL _leave();
END
