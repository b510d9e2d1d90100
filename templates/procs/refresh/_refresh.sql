-- The work of refresh.
PROCEDURE _refresh(IN in_mview_id BIGINT, IN in_mode TEXT, IN in_uow_id BIGINT)
BEGIN
  DECLARE v_views TEXT;
  {{template "enter"}}
  CALL _lock_stack(in_mview_id, v_views);
  IF NOT is_enabled(in_mview_id) THEN
    CALL _fail(CONCAT('The view is not enabled: ', _title(in_mview_id)));
  END IF;
  CALL _refresh_views(v_views, in_mview_id, in_mode, in_uow_id);
  CALL _leave();
END
