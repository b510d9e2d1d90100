-- Locks a comma-separated list of views.
PROCEDURE _lock_all(IN in_views TEXT)
BEGIN
  DECLARE v_id INT DEFAULT 0;
  each_view: LOOP
    SELECT MIN(mview_id) INTO v_id FROM mview WHERE mview_id > v_id AND FIND_IN_SET(mview_id, in_views);
    IF v_id IS NULL THEN
      LEAVE each_view;
    END IF;
    CALL _lock(v_id);
  END LOOP;
END
