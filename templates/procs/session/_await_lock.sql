-- Waits for a view's lock for as long as its holder is at work, up to lock_wait_timeout.
PROCEDURE _await_lock(IN in_mview_id BIGINT)
BEGIN
  DECLARE v_lock VARCHAR(64) DEFAULT _lock_name(CONCAT('view', in_mview_id));
  DECLARE v_idle_holder, v_waited BIGINT DEFAULT 0;
  WHILE NOT GET_LOCK(v_lock, 1) <=> 1 DO
    SELECT MAX(id) INTO v_idle_holder FROM information_schema.processlist
    WHERE id = IS_USED_LOCK(v_lock) AND command = 'Sleep' AND time >= 2;
    IF v_idle_holder IS NOT NULL THEN
      CALL _fail(CONCAT('Idle connection ', v_idle_holder, ' still holds view ', in_mview_id,
                        ' after an interrupted call; end it, or call again from it'));
    END IF;
    SET v_waited = v_waited + 1;
    IF v_waited >= @fv$lock_wait_timeout THEN
      CALL _fail(CONCAT('Another session has held view ', in_mview_id, ' for longer than lock_wait_timeout'));
    END IF;
  END WHILE;
END
