-- Refreshes every enabled view to one transaction. A view that fails holds up only those that read it; the first
-- error is raised at the end. With an in_uow_id, COMPLETE views are left as they are.
PROCEDURE refresh_all(IN in_mode TEXT, IN in_uow_id BIGINT)
BEGIN
  DECLARE v_views TEXT;
  {{template "enter"}}
  SET v_views = _stack(NULL);
  CALL _lock_all(v_views);
  CALL _refresh_views(v_views, NULL, in_mode, in_uow_id);
  CALL _leave();
END
