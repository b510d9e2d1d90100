-- Commits the open transaction with a signal in it, and waits until flexcdc has reached that signal. All that was
-- committed earlier is then logged, and all up to out_uow_id is visible. Returns inside a new READ COMMITTED transaction.
PROCEDURE _watermark(OUT out_uow_id BIGINT)
BEGIN
  DECLARE v_signal_id BIGINT;
  DECLARE v_polls INT DEFAULT 0;
  CALL _signal(v_signal_id);
  CALL _begin();
  REPEAT
    DO SLEEP(0.00005);
    SELECT MAX(uow_id), v_polls + 1 INTO out_uow_id, v_polls FROM mview_signal WHERE signal_id = v_signal_id;
  UNTIL out_uow_id IS NOT NULL OR v_polls = 40 END REPEAT;
  IF out_uow_id IS NULL THEN
    CALL _await_signal(v_signal_id, out_uow_id);
  END IF;
END
