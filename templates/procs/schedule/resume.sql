-- Lets a paused view be refreshed in the background again.
PROCEDURE resume(IN in_mview_id BIGINT)
BEGIN
  {{template "enter"}}
  CALL _lock(in_mview_id);
  UPDATE mview_option SET paused = FALSE WHERE mview_id = in_mview_id;
  CALL _leave();
END
