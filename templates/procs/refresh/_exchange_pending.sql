-- Moves changes between fv$delta and the pending table, which holds what is computed but not applied, by batch.
-- If in_keep, fv$delta becomes the batch that ends at in_to. Otherwise it gains the batches up to in_to, and is taken
-- out of the batch that in_to falls inside, if any. io_has_delta says whether fv$delta exists. Marks the view dirty.
PROCEDURE _exchange_pending(IN in_mview_id INT, IN in_plan_id INT, IN in_keep BOOLEAN, IN in_to BIGINT, INOUT io_has_delta BOOLEAN)
BEGIN
  DECLARE v_pending TEXT DEFAULT _plan_table(in_plan_id, 'pending');
  DECLARE v_columns, v_names, v_negated LONGTEXT;
  DECLARE v_exists BOOLEAN;
  DECLARE v_batch BIGINT;
  SELECT delta_columns, delta_names, delta_negated, has_pending INTO v_columns, v_names, v_negated, v_exists FROM plan WHERE plan_id = in_plan_id;
  SELECT IF(in_keep, in_to, MIN(to_uow_id)) INTO v_batch FROM plan_batch WHERE plan_id = in_plan_id AND to_uow_id > in_to;
  IF io_has_delta AND v_batch IS NOT NULL AND NOT v_exists THEN
    CALL _run({{sql `CREATE TABLE IF NOT EXISTS ${v_pending} (${v_columns}, batch BIGINT NOT NULL) ENGINE=InnoDB ROW_FORMAT=DYNAMIC`}});
    CALL _begin();
    UPDATE plan SET has_pending = TRUE WHERE plan_id = in_plan_id;
  END IF;

  UPDATE mview SET dirty = TRUE WHERE mview_id = in_mview_id;
  IF io_has_delta AND v_batch IS NOT NULL THEN
    CALL _write({{sql `INSERT INTO ${v_pending} (${v_names}, batch) SELECT ${IF(in_keep, v_names, v_negated)}, ${v_batch} FROM fv$delta`}});
  END IF;
  IF in_keep THEN
    INSERT INTO plan_batch VALUES (in_plan_id, in_to);
  ELSE
    DELETE FROM plan_batch WHERE plan_id = in_plan_id AND to_uow_id <= in_to;
    IF v_exists THEN
      IF NOT io_has_delta THEN
        CALL _new_delta(in_plan_id);
      END IF;
      CALL _write({{sql `INSERT INTO fv$delta (${v_names}) SELECT ${v_names} FROM ${v_pending} WHERE batch <= ${in_to}`}});
      CALL _run({{sql `DELETE FROM ${v_pending} WHERE batch <= ${in_to}`}});
      SET io_has_delta = TRUE;
    END IF;
  END IF;
END
