-- Computes a view's changes up to in_to, applies them, or both, and commits that together with its bookmarks. If a
-- rebuild is called for, out_reason says why.
PROCEDURE _catch_up(IN in_mview_id INT, IN in_mode TEXT, IN in_to BIGINT, OUT out_reason TEXT)
catching_up: BEGIN
  DECLARE v_started DATETIME(6) DEFAULT UTC_TIMESTAMP(6);
  DECLARE v_plan_id INT;
  DECLARE v_refreshed, v_computed, v_from, v_log_rows BIGINT DEFAULT 0;
  DECLARE v_as_before, v_reads_views, v_direct, v_deletes, v_changed, v_ignored BOOLEAN DEFAULT FALSE;
  SELECT m.plan_id, m.refreshed_to_uow_id, m.computed_to_uow_id, m.last_method = 'INCREMENTAL' AND m.last_error IS NULL, p.reads_views,
         p.direct_statement IS NOT NULL AND m.log_name IS NULL AND in_mode = 'BOTH' AND m.computed_to_uow_id = m.refreshed_to_uow_id
  INTO v_plan_id, v_refreshed, v_computed, v_as_before, v_reads_views, v_direct
  FROM mview m JOIN plan p ON p.plan_id = m.plan_id WHERE m.mview_id = in_mview_id;
  IF IF(in_mode = 'COMPUTE', in_to <= v_computed, in_to = v_refreshed AND v_as_before) THEN
    LEAVE catching_up;
  END IF;

  -- To stop inside a computed batch, its first part is computed again.
  SET v_from = v_computed;
  IF in_to < v_computed THEN
    SELECT IFNULL(MAX(to_uow_id), v_refreshed) INTO v_from FROM plan_batch WHERE plan_id = v_plan_id AND to_uow_id <= in_to;
  END IF;
  IF in_to > v_from AND v_direct THEN
    CALL _merge_directly(in_mview_id, v_plan_id, v_from, in_to, v_log_rows);
    SET v_direct = v_log_rows IS NOT NULL;
  END IF;
  IF in_to > v_from AND NOT v_direct THEN
    IF v_reads_views THEN
      CALL _check_sources(in_mview_id, in_to, TRUE, v_ignored);
    END IF;
    CALL _compute(in_mview_id, v_plan_id, v_from, in_to, in_mode = 'BOTH' AND in_to > v_computed, v_log_rows, v_deletes, out_reason);
    IF out_reason IS NOT NULL THEN
      LEAVE catching_up;
    END IF;
  END IF;

  SET v_changed = v_log_rows > 0;
  IF in_mode = 'COMPUTE' OR v_computed > v_refreshed THEN
    CALL _exchange_pending(in_mview_id, v_plan_id, in_mode = 'COMPUTE', in_to, v_changed);
    SET v_deletes = TRUE;
  ELSEIF v_changed AND NOT v_direct THEN
    UPDATE mview SET dirty = TRUE WHERE mview_id = in_mview_id;
  END IF;
  IF v_changed THEN
    IF in_mode <> 'COMPUTE' AND NOT v_direct THEN
      CALL _apply(in_mview_id, v_plan_id, in_to, v_deletes);
    END IF;
    CALL _record_history(in_mview_id, v_started, in_to, v_log_rows, 'INCREMENTAL', IF(in_mode = 'BOTH', @fv$remark, in_mode), NULL);
  END IF;
  UPDATE mview SET dirty = FALSE, computed_to_uow_id = GREATEST(v_computed, in_to), computed_at = v_started, last_error = NULL, failures = 0,
    refreshes = refreshes + v_changed,
    refreshed_to_uow_id = IF(in_mode = 'COMPUTE', v_refreshed, in_to), refreshed_at = IF(in_mode = 'COMPUTE', refreshed_at, v_started),
    last_method = IF(in_mode = 'COMPUTE', last_method, 'INCREMENTAL'), last_reason = IF(in_mode = 'COMPUTE', last_reason, @fv$remark)
  WHERE mview_id = in_mview_id;
  CALL _begin();
  IF v_changed AND NOT v_direct THEN
    DROP TEMPORARY TABLE IF EXISTS fv$delta, fv$turns, fv$out, fv$net;
  END IF;
END
