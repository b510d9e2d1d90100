-- Commits the open transaction with a signal in it, and waits until flexcdc has reached that signal. All that was
-- committed earlier is then logged, and all up to out_uow_id is visible. Returns inside a new READ COMMITTED transaction.
PROCEDURE _watermark(OUT out_uow_id BIGINT)
BEGIN
  DECLARE v_signal_id BIGINT;
  DECLARE v_early_answer VARCHAR(64);
  DECLARE v_polls INT DEFAULT 0;
  CALL _signal(v_signal_id);
  CALL _begin();
  -- When flexcdc has nothing to commit first, it answers at once by taking a lock that names the signal and the uow_id.
  SET v_early_answer = _lock_name(CONCAT('s', v_signal_id, ':'));
  REPEAT
    SET v_polls = v_polls + 1;
    DO SLEEP(0.00002 + v_polls * 0.000005);
    SELECT COALESCE(s.uow_id, IF(IS_FREE_LOCK(CONCAT(v_early_answer, p.last_uow_id)), NULL, p.last_uow_id)) INTO out_uow_id
    FROM cdc_position p LEFT JOIN mview_signal s ON s.signal_id = v_signal_id WHERE p.only_row = 1;
  UNTIL out_uow_id IS NOT NULL OR v_polls = 100 END REPEAT;
  IF out_uow_id IS NULL THEN
    CALL _await_signal(v_signal_id, out_uow_id);
  END IF;
END
