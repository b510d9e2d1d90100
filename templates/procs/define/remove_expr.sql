-- Takes a column, condition or index out of a disabled view.
PROCEDURE remove_expr(IN in_mview_id BIGINT, IN in_alias TEXT)
BEGIN
  DECLARE v_position INT;
  {{template "enter"}}
  CALL _edit(in_mview_id, NULL);
  SET v_position = _expr_position(in_mview_id, in_alias);
  DELETE FROM mview_expr WHERE mview_id = in_mview_id AND position = v_position;
  CALL _leave();
END
