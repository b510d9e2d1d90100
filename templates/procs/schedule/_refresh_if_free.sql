-- Refreshes a view in the background if it is still due and no other session has it, or a view under it. Ends as _leave does.
PROCEDURE _refresh_if_free(IN in_mview_id INT)
BEGIN
  {{template "errorVariables"}}
  DECLARE v_views, v_mode TEXT;
  DECLARE v_busy INT;
  DECLARE EXIT HANDLER FOR SQLEXCEPTION
  BEGIN
    {{template "readError"}}
    CALL _abandon();
    IF v_number IN (1317, 1927) THEN
      RESIGNAL;
    END IF;
  END;
  -- The lock of the negated id settles which of two workers' connections goes on, without a wait.
  SET @fv$locks = CONCAT(@fv$locks, -in_mview_id, ','), v_views = _stack(in_mview_id);
  IF GET_LOCK(_lock_name(CONCAT('view', -in_mview_id)), 0) THEN
    SELECT COUNT(*) INTO v_busy FROM mview WHERE FIND_IN_SET(mview_id, v_views) AND NOT IS_FREE_LOCK(_lock_name(CONCAT('view', mview_id)));
    IF NOT v_busy THEN
      CALL _lock_stack(in_mview_id, v_views);
      CALL _next_due('', in_mview_id, in_mview_id, v_mode);
      IF in_mview_id IS NOT NULL THEN
        CALL _refresh_views(v_views, in_mview_id, v_mode, NULL);
      END IF;
    END IF;
  END IF;
  CALL _leave();
END
