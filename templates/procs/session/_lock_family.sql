-- Locks a view, its helpers, and the views that they read.
PROCEDURE _lock_family(IN in_mview_id BIGINT)
BEGIN
  DECLARE v_views TEXT;
  SELECT GROUP_CONCAT(_stack(mview_id)) INTO v_views FROM mview WHERE mview_id = in_mview_id OR owner_id = in_mview_id;
  CALL _lock_all(v_views);
  CALL _lock(in_mview_id);
END
