-- The last logged transaction that was committed at or before a time in the session's zone; NULL if none is on record.
FUNCTION uow_from_dtime(in_time DATETIME(6)) RETURNS BIGINT
READS SQL DATA
BEGIN
  DECLARE v_low, v_high, v_probe, v_found BIGINT;
  DECLARE v_early BOOLEAN;
  -- Commit times never go back, so a bisection does without an index on them.
  SELECT MIN(uow_id), MAX(uow_id) INTO v_low, v_high FROM mview_uow;
  WHILE v_low <= v_high DO
    SELECT uow_id, UNIX_TIMESTAMP(commit_time) <= UNIX_TIMESTAMP(in_time) OR YEAR(in_time) > 2037 AND commit_time <= in_time
    INTO v_probe, v_early FROM mview_uow WHERE uow_id >= (v_low + v_high) DIV 2 ORDER BY uow_id LIMIT 1;
    IF v_early THEN
      SET v_found = v_probe, v_low = v_probe + 1;
    ELSE
      SET v_high = (v_low + v_high) DIV 2 - 1;
    END IF;
  END WHILE;
  RETURN v_found;
END
