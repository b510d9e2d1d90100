-- Runs in_create, unless NULL, and in_statement, whose mark "from" becomes the view's FROM and WHERE as of in_uow_id.
-- Sources are read in place until one is found to have changed; that one is sliced, and fv$delta is made again.
-- For a NULL in_uow_id the statement's own snapshot is read.
PROCEDURE _read_at(IN in_mview_id INT, IN in_plan_id INT, IN in_uow_id BIGINT, IN in_create LONGTEXT, IN in_statement LONGTEXT)
BEGIN
  DECLARE v_moved, v_sliced BIGINT UNSIGNED DEFAULT 0;
  DECLARE v_position, v_largest INT;
  DECLARE v_now, v_key_uow_id BIGINT;
  DECLARE v_narrowing, v_scan LONGTEXT;
  DECLARE v_gap TEXT;
  DECLARE v_read, v_rekeyed BOOLEAN DEFAULT FALSE;
  -- The largest source drives the join, so its slice needs no index.
  SELECT IF(t.join_kind IN ('FIRST', 'INNER'), t.position, NULL) INTO v_largest
  FROM mview_table t JOIN plan_source s ON s.plan_id = in_plan_id AND s.position = t.position
  WHERE t.mview_id = in_mview_id ORDER BY s.row_estimate DESC LIMIT 1;
  CALL _make_room();
  CALL _drop_slices(~0);
  reading: LOOP
    IF in_uow_id IS NOT NULL THEN
      CALL _watermark(v_now);
      CALL _survey(in_mview_id, in_plan_id, in_uow_id, in_uow_id, v_moved, v_moved, v_gap, v_key_uow_id);
      IF v_gap IS NOT NULL THEN
        CALL _raise_gap(in_uow_id, v_gap);
      END IF;
      CALL _keep_keys_current(in_mview_id, in_plan_id, in_uow_id, v_key_uow_id, v_rekeyed);
      IF v_rekeyed THEN
        CALL _drop_slices(v_sliced);
        SET v_sliced = 0, v_read = FALSE;
      END IF;
    END IF;
    IF v_read AND v_moved & ~v_sliced = 0 THEN
      LEAVE reading;
    END IF;
    WHILE v_moved & ~v_sliced DO
      SET v_position = BIT_COUNT(((v_moved & ~v_sliced) - 1) & ~(v_moved & ~v_sliced));
      SELECT IFNULL(MAX(narrowing), 'TRUE') INTO v_narrowing FROM plan_walk WHERE plan_id = in_plan_id AND driver = v_position AND step = 0;
      CALL _slice(in_mview_id, in_plan_id, v_position, NULL, v_narrowing, in_uow_id, NOT v_position <=> v_largest);
      SET v_sliced = v_sliced | 1 << v_position;
    END WHILE;
    DROP TEMPORARY TABLE IF EXISTS fv$delta;
    IF in_create IS NOT NULL THEN
      CALL _run(in_create);
    END IF;
    SET v_scan = IF(v_sliced, NULL, _scan_text(in_mview_id, in_plan_id));
    CALL _evaluate({{fill "in_statement" "from" "_from_clause(in_mview_id, in_plan_id, v_sliced, IF(v_scan IS NULL, NULL, 0), v_scan, 'PLAIN')"}});
    SET v_read = TRUE;
  END LOOP;
  CALL _drop_slices(v_sliced);
END
