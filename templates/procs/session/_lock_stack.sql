-- Locks a view and those under it, and lists them as _stack does.
PROCEDURE _lock_stack(IN in_mview_id BIGINT, OUT out_views TEXT)
BEGIN
  DECLARE v_locked TEXT;
  SET out_views = IF(in_mview_id BETWEEN 1 AND 2147483647, _stack(in_mview_id), NULL);
  -- The view may be replaced while we wait for it.
  REPEAT
    SET v_locked = out_views;
    IF LOCATE(',', v_locked) THEN
      CALL _lock_all(v_locked);
    END IF;
    CALL _lock(in_mview_id);
    SET out_views = _stack(in_mview_id);
  UNTIL out_views = v_locked END REPEAT;
END
