-- Creates and fills a view's table. The session's time_zone, div_precision_increment, lc_time_names and
-- default_week_format become the view's. On failure nothing is left behind, @MV_DEBUG holds the SELECT and @v_sql the
-- CREATE TABLE.
PROCEDURE enable(IN in_mview_id BIGINT)
BEGIN
  DECLARE v_views TEXT;
  {{template "enter"}}
  CALL _lock_stack(in_mview_id, v_views);
  CALL _require_view(in_mview_id);
  IF is_enabled(in_mview_id) THEN
    CALL _fail(CONCAT('The view is already enabled: ', _title(in_mview_id)));
  END IF;
  CALL _enable(in_mview_id, v_views);
  CALL _leave();
END
