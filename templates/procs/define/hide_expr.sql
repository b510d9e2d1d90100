-- Keeps a GROUP or aggregate column out of the view's table. HAVING and EXPRESSION can still use it.
PROCEDURE hide_expr(IN in_mview_id BIGINT, IN in_alias TEXT)
BEGIN
  DECLARE v_position INT;
  DECLARE v_type TEXT;
  {{template "enter"}}
  CALL _edit(in_mview_id, 'INCREMENTAL');
  SET v_position = _expr_position(in_mview_id, in_alias);
  SELECT expr_type INTO v_type FROM mview_expr WHERE mview_id = in_mview_id AND position = v_position AND part = 0;
  IF v_type <> 'GROUP' AND _call_text(v_type, '') IS NULL THEN
    CALL _fail(CONCAT('Only a GROUP or an aggregate can be hidden, not ', v_type, ' ', in_alias));
  END IF;
  UPDATE mview_expr SET hidden = TRUE WHERE mview_id = in_mview_id AND position = v_position;
  CALL _leave();
END
