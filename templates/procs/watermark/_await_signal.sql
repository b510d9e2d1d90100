-- Waits for the answer to a signal for as long as flexcdc is advancing. It allows 5 seconds for flexcdc to start or
-- recover, and 20 for one that is running to show some progress.
PROCEDURE _await_signal(IN in_signal_id BIGINT, OUT out_uow_id BIGINT)
body: BEGIN
  DECLARE v_started, v_advanced, v_present, v_failing_since DOUBLE DEFAULT _clock();
  DECLARE v_stamp, v_failing_stamp BIGINT;
  DECLARE v_progress, v_seen, v_error TEXT;
  DECLARE v_running BOOLEAN;
  DECLARE v_signals INT;
  LOOP
    SELECT MAX(uow_id), COUNT(*) INTO out_uow_id, v_signals FROM mview_signal WHERE signal_id = in_signal_id;
    IF out_uow_id IS NOT NULL THEN
      LEAVE body;
    ELSEIF v_signals = 0 THEN -- answered and purged: any later commit of flexcdc's will do
      SELECT last_uow_id INTO out_uow_id FROM cdc_position;
      LEAVE body;
    END IF;
    IF _clock() - v_started > 0.1 THEN
      SELECT p.stamp, CONCAT(p.stamp, ' ', r.pulse), r.last_error, IS_USED_LOCK(_lock_name('flexcdc')) IS NOT NULL
      INTO v_stamp, v_progress, v_error, v_running FROM cdc_position p CROSS JOIN cdc_process r;
      IF NOT v_progress <=> v_seen THEN
        SET v_seen = v_progress, v_advanced = _clock();
      END IF;
      IF v_running THEN
        SET v_present = _clock();
      END IF;
      IF v_error IS NOT NULL AND NOT v_stamp <=> v_failing_stamp THEN -- trying the same work again is no progress
        SET v_failing_stamp = v_stamp, v_failing_since = _clock();
      END IF;
      IF _clock() - v_present > 5 OR v_error IS NOT NULL AND _clock() - v_failing_since > 5 OR _clock() - v_advanced > 20 THEN
        ROLLBACK AND NO CHAIN NO RELEASE;
        CALL _fail(CASE WHEN v_error IS NOT NULL THEN CONCAT('flexcdc is failing: ', v_error)
                        WHEN v_running THEN 'flexcdc is running but has not advanced for 20 seconds; see flexcdc status'
                        ELSE 'flexcdc is not running; start it, and see flexcdc check if it stops' END);
      END IF;
      CALL _begin(); -- lets go of the tables just read, which a newer install script may want to alter
    END IF;
    DO SLEEP(LEAST(0.0002 + (_clock() - v_started) / 20, 0.01));
  END LOOP;
END
