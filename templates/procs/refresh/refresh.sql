-- Brings a view up to date, after the views that it reads. in_mode is BOTH (or AUTO, or NULL), COMPUTE (works out the
-- changes and leaves the view alone), APPLY (merges what was computed) or COMPLETE (rebuilds). Only transactions up to
-- in_uow_id count; NULL means all that were committed before the call.
PROCEDURE refresh(IN in_mview_id BIGINT, IN in_mode TEXT, IN in_uow_id BIGINT)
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
