-- Runs, once each, the background refreshes that are due and are in_worker's, the most overdue first. NULL stands for
-- every view that is not pinned to a worker. Views that another session is refreshing are passed over, so several
-- connections can call this at once. A view's error goes to mview_status, not to the caller.
PROCEDURE refresh_due(IN in_worker TEXT)
BEGIN
  DECLARE v_passed TEXT DEFAULT '';
  DECLARE v_mode TEXT;
  DECLARE v_id, v_mine INT;
  {{template "enter"}}
  SELECT COUNT(*) INTO v_mine FROM mview_option WHERE target_lag IS NOT NULL;
  each_view: WHILE v_mine OR v_passed <> '' DO
    CALL _next_due(v_passed, NULL, v_id, v_mode);
    IF v_id IS NULL THEN
      LEAVE each_view;
    END IF;
    SET v_passed = CONCAT(v_passed, v_id, ',');
    SELECT COUNT(*) INTO v_mine FROM mview_option WHERE mview_id = v_id AND mv_preferred_exec_node IS NULL;
    IF IF(in_worker IS NULL, v_mine, _worker_of(v_id, in_worker) <=> in_worker) THEN
      CALL _refresh_if_free(v_id);
      CALL _enter();
    END IF;
  END WHILE;
  CALL _leave();
END
