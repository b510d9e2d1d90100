-- Computes a view's changes up to in_to, applies them, or both, and commits that together with its bookmarks. The
-- pending table holds what has been computed but not applied. If a rebuild is called for, out_reason says why.
PROCEDURE _catch_up(IN in_mview_id INT, IN in_mode TEXT, IN in_to BIGINT, OUT out_reason TEXT)
catching_up: BEGIN
  DECLARE v_started DATETIME(6) DEFAULT UTC_TIMESTAMP(6);
  DECLARE v_plan_id INT;
  DECLARE v_refreshed, v_computed, v_log_rows BIGINT DEFAULT 0;
  DECLARE v_has_pending, v_splits, v_takes_pending, v_as_before BOOLEAN;
  DECLARE v_pending TEXT;
  DECLARE v_columns, v_names, v_negated LONGTEXT;
  SELECT m.plan_id, m.refreshed_to_uow_id, m.computed_to_uow_id, m.last_method = 'INCREMENTAL' AND m.last_error IS NULL, p.has_pending
  INTO v_plan_id, v_refreshed, v_computed, v_as_before, v_has_pending
  FROM mview m JOIN plan p ON p.plan_id = m.plan_id WHERE m.mview_id = in_mview_id;
  IF IF(in_mode = 'COMPUTE', in_to <= v_computed, in_to = v_refreshed AND v_as_before) THEN
    LEAVE catching_up;
  END IF;

  -- To stop inside what was computed, its first part is computed again and taken out of the pending table.
  SET v_splits = in_to < v_computed, v_takes_pending = in_mode <> 'COMPUTE' AND NOT v_splits AND v_computed > v_refreshed AND v_has_pending;
  IF in_to > IF(v_splits, v_refreshed, v_computed) THEN
    CALL _compute(in_mview_id, v_plan_id, IF(v_splits, v_refreshed, v_computed), in_to, in_mode = 'BOTH', v_log_rows, out_reason);
    IF out_reason IS NOT NULL THEN
      LEAVE catching_up;
    END IF;
  END IF;

  IF v_takes_pending OR v_log_rows > 0 AND (in_mode = 'COMPUTE' OR v_splits) THEN
    SELECT delta_columns, delta_names, delta_negated, _plan_table(plan_id, 'pending') INTO v_columns, v_names, v_negated, v_pending
    FROM plan WHERE plan_id = v_plan_id;
    IF NOT v_has_pending THEN
      CALL _run({{sql `CREATE TABLE IF NOT EXISTS ${v_pending} (${v_columns}) ENGINE=InnoDB ROW_FORMAT=DYNAMIC`}});
      CALL _begin();
      UPDATE plan SET has_pending = TRUE WHERE plan_id = v_plan_id;
    END IF;
  END IF;

  IF v_log_rows > 0 OR v_takes_pending THEN
    UPDATE mview SET dirty = TRUE WHERE mview_id = in_mview_id;
    IF v_takes_pending THEN
      IF v_log_rows = 0 THEN
        CALL _new_delta(v_plan_id);
      END IF;
      CALL _run({{sql `INSERT INTO fv$delta (${v_names}) SELECT ${v_names} FROM ${v_pending}`}});
      CALL _run({{sql `DELETE FROM ${v_pending}`}});
    ELSEIF v_pending IS NOT NULL THEN
      CALL _run({{sql `INSERT INTO ${v_pending} (${v_names}) SELECT ${IF(v_splits, v_negated, v_names)} FROM fv$delta`}});
    END IF;
    IF in_mode <> 'COMPUTE' THEN
      CALL _apply(in_mview_id, v_plan_id, in_to);
    END IF;
    CALL _record_history(in_mview_id, v_started, in_to, v_log_rows, 'INCREMENTAL', IF(in_mode = 'BOTH', @fv$remark, in_mode), NULL);
  END IF;
  UPDATE mview SET dirty = FALSE, computed_to_uow_id = GREATEST(v_computed, in_to), computed_at = v_started, last_error = NULL, failures = 0,
    refreshes = refreshes + (v_log_rows > 0 OR v_takes_pending),
    refreshed_to_uow_id = IF(in_mode = 'COMPUTE', v_refreshed, in_to), refreshed_at = IF(in_mode = 'COMPUTE', refreshed_at, v_started),
    last_method = IF(in_mode = 'COMPUTE', last_method, 'INCREMENTAL'), last_reason = IF(in_mode = 'COMPUTE', last_reason, @fv$remark)
  WHERE mview_id = in_mview_id;
  CALL _begin();
  DROP TEMPORARY TABLE IF EXISTS fv$delta, fv$turns, fv$out, fv$net;
END
