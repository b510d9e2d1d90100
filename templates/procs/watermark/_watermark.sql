-- Commits the open transaction with a signal in it, and waits until flexcdc has reached that signal. All that was
-- committed earlier is then logged, and all up to out_uow_id is visible. Returns inside a new READ COMMITTED transaction.
PROCEDURE _watermark(OUT out_uow_id BIGINT)
BEGIN
  DECLARE v_signal_id BIGINT;
  DECLARE v_polls INT DEFAULT 0;
  CALL _signal(v_signal_id);
  CALL _begin();
  WHILE out_uow_id IS NULL DO
    IF v_polls > 5000 THEN
      CALL _fail('flexcdc is not running');
    END IF;
    DO SLEEP(IF(v_polls < 50, 0.0001, 0.001));
    SELECT uow_id INTO out_uow_id FROM mview_signal WHERE signal_id = v_signal_id;
    SET v_polls = v_polls + 1;
  END WHILE;
END
