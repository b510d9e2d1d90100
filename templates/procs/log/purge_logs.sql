-- Deletes, in small transactions, the log rows that are older than in_retention seconds and that every view has consumed.
-- flexcdc calls it by itself.
PROCEDURE purge_logs(IN in_retention BIGINT)
BEGIN
  DECLARE v_old, v_free, v_limit BIGINT;
  DECLARE v_log_id INT DEFAULT 0;
  DECLARE v_name TEXT;
  IF in_retention IS NULL OR in_retention < 0 THEN
    CALL _fail('The retention must be a number of seconds, 0 or more');
  END IF;
  CALL _begin();
  SELECT COALESCE(uow_from_dtime(NOW(6) - INTERVAL LEAST(in_retention, UNIX_TIMESTAMP()) SECOND), 0) INTO v_old;
  -- A view that is being built needs the logs from where it started.
  SELECT LEAST(v_old, COALESCE(MIN(p.built_to_uow_id), v_old)) INTO v_free FROM plan p
  WHERE NOT EXISTS (SELECT 1 FROM mview v WHERE v.plan_id = p.plan_id) AND NOT IS_FREE_LOCK(_lock_name(CONCAT('view', p.mview_id)));

  logs: LOOP
    SELECT MIN(log_id) INTO v_log_id FROM mvlog_state WHERE log_id > v_log_id;
    IF v_log_id IS NULL THEN
      LEAVE logs;
    END IF;
    SELECT MAX(mvlog_name) INTO v_name FROM mvlogs WHERE log_id = v_log_id;
    SELECT LEAST(v_free, COALESCE(MIN(v.refreshed_to_uow_id), v_free)) INTO v_limit
    FROM mview_table t JOIN mview v ON v.mview_id = t.mview_id WHERE t.log_id = v_log_id AND v.enabled;
    UPDATE mvlog_state SET purged_to_uow_id = GREATEST(purged_to_uow_id, LEAST(v_limit, head_uow_id)), expired_to_uow_id = LEAST(v_old, head_uow_id)
    WHERE log_id = v_log_id;
    CALL _begin();
    SELECT MAX(purged_to_uow_id) INTO v_limit FROM mvlog_state WHERE log_id = v_log_id;
    IF v_limit > 0 AND v_name IS NOT NULL THEN
      CALL _delete_in_batches({{sql `${_quote(v_name)} WHERE uow_id <= ${v_limit} ORDER BY uow_id`}});
      CALL _delete_in_batches({{sql `mvlog_gaps WHERE log_id = ${v_log_id} AND uow_id <= ${v_limit} ORDER BY uow_id`}});
    END IF;
  END LOOP;

  CALL _purge_units(v_free);
  CALL _delete_in_batches({{sql `mview_signal WHERE signal_time < NOW() - INTERVAL ${LEAST(in_retention, 60)} SECOND AND uow_id IS NOT NULL ORDER BY signal_id`}});
  SELECT MIN(g.log_id) INTO v_log_id FROM (SELECT DISTINCT log_id FROM mvlog_gaps) g LEFT JOIN mvlogs l ON l.log_id = g.log_id WHERE l.log_id IS NULL;
  IF v_log_id IS NOT NULL THEN -- written while their log was being dropped
    CALL _delete_in_batches({{sql `mvlog_gaps WHERE log_id = ${v_log_id} ORDER BY uow_id`}});
  END IF;
  COMMIT AND NO CHAIN NO RELEASE;
END
