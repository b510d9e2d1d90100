-- Stops a view's background refresh, once any that is running has ended. It can still be refreshed by hand, or as part
-- of a view that reads it.
PROCEDURE pause(IN in_mview_id BIGINT)
BEGIN
  {{template "enter"}}
  CALL _lock(in_mview_id);
  UPDATE mview_option SET paused = TRUE WHERE mview_id = in_mview_id;
  CALL _leave();
END
