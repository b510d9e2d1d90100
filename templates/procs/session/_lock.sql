-- Takes a view's lock until _leave. Several views are locked in the order of their ids.
PROCEDURE _lock(IN in_mview_id BIGINT)
BEGIN
  DECLARE v_lock VARCHAR(64) DEFAULT _lock_name(CONCAT('view', in_mview_id));
  DECLARE v_idle_holder, v_waited BIGINT DEFAULT 0;
  DECLARE v_renaming BOOLEAN;
  IF in_mview_id IS NULL THEN
    CALL _fail('No view has the id NULL; get_id gives NULL for a name that is not a view');
  END IF;
  IF NOT FIND_IN_SET(in_mview_id, @fv$locks) THEN
    SET @fv$locks = CONCAT(@fv$locks, in_mview_id, ',');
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
  END IF;
  SELECT MAX(renaming) INTO v_renaming FROM mview WHERE mview_id = in_mview_id;
  IF v_renaming IS NULL THEN
    CALL _fail(CONCAT('No view has the id ', in_mview_id));
  ELSEIF v_renaming THEN
    CALL _settle(in_mview_id);
  END IF;
END
