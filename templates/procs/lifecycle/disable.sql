-- Drops a view's table and keeps its definition. Refused while an enabled view reads it.
PROCEDURE disable(IN in_mview_id BIGINT)
BEGIN
  {{template "enter"}}
  CALL _lock_family(in_mview_id);
  CALL _require_view(in_mview_id);
  CALL _check_unread(in_mview_id, TRUE);
  CALL _feed_retract(in_mview_id);
  CALL _disable_family(in_mview_id);
  CALL _leave();
END
