-- Puts a view's change over (in_from, in_to] into fv$delta, which it makes only if out_log_rows is not 0. The change is
-- a sum with a term for each changed source, in which earlier sources are as of in_to and later ones as of in_from.
-- A source whose log is quiet is read in place on trust; if it turns out to have changed, all is done again.
-- out_deletes says that a weight may be negative.
PROCEDURE _compute(IN in_mview_id INT, IN in_plan_id INT, IN in_from BIGINT, IN in_to BIGINT, IN in_may_rebuild BOOLEAN,
                   OUT out_log_rows BIGINT, OUT out_deletes BOOLEAN, OUT out_reason TEXT)
computing: BEGIN
  DECLARE v_after_from, v_after_to, v_changed, v_deletes, v_left, v_earlier, v_later, v_tables, v_joined, v_optional BIGINT UNSIGNED;
  DECLARE v_trusted_from, v_trusted_to, v_busy BIGINT UNSIGNED;
  DECLARE v_key_uow_id, v_now BIGINT;
  DECLARE v_driver INT;
  DECLARE v_statement LONGTEXT;
  DECLARE v_rekeyed, v_netted BOOLEAN DEFAULT FALSE;
  SET out_log_rows = 0;
  LOOP
    CALL _survey(in_mview_id, in_plan_id, in_from, in_to, v_after_from, v_after_to, out_reason, v_key_uow_id);
    IF out_reason IS NOT NULL OR v_after_from = 0 THEN
      LEAVE computing;
    ELSEIF v_changed IS NULL THEN
      SELECT BIT_OR((log_id IS NOT NULL) << position), IF(MAX(join_kind = 'UNION') OR COUNT(*) = 1, 0, BIT_OR(1 << position)),
             BIT_OR((join_kind IN ('LEFT', 'SEMI', 'ANTI')) << position)
      INTO v_tables, v_joined, v_optional FROM mview_table WHERE mview_id = in_mview_id;
      CALL _measure_change(in_mview_id, in_plan_id, in_from, in_to, v_after_from, IF(in_may_rebuild, v_tables, 0), v_changed, v_deletes, out_log_rows, out_reason);
      SET out_deletes = (v_deletes | v_changed & v_optional) <> 0 OR out_log_rows >= {{template "sampleRows"}};
      IF out_reason IS NOT NULL THEN
        LEAVE computing;
      END IF;
    END IF;
    IF v_joined OR v_key_uow_id IS NOT NULL THEN
      CALL _keep_keys_current(in_mview_id, in_plan_id, in_from, v_key_uow_id, v_rekeyed);
    END IF;
    IF v_changed = 0 OR NOT v_rekeyed AND (v_trusted_from & v_after_from | v_trusted_to & v_after_to) = 0 THEN
      LEAVE computing;
    END IF;

    CALL _new_delta(in_plan_id);
    SET v_left = v_changed, v_trusted_from = 0, v_trusted_to = 0;
    WHILE v_left DO
      SET v_earlier = (v_left - 1) & ~v_left, v_driver = BIT_COUNT(v_earlier), v_left = v_left & (v_left - 1);
      SET v_later = v_joined & ~(v_earlier | 1 << v_driver);
      -- An optional source is also read as of in_to in its own term.
      SET v_earlier = v_joined & (v_earlier | v_optional & 1 << v_driver);
      SET v_trusted_to = v_trusted_to | v_earlier & ~v_after_to,
          v_trusted_from = v_trusted_from | v_later & ~v_after_from;
      SET v_busy = v_earlier & v_after_to | v_later & v_after_from, v_netted = v_joined AND v_deletes >> v_driver & 1;
      SELECT IF(v_busy, NULL, IF(v_netted, quiet_netted_statement, quiet_statement)) INTO v_statement
      FROM plan_source WHERE plan_id = in_plan_id AND position = v_driver;
      IF v_statement IS NULL THEN
        CALL _compute_term(in_mview_id, in_plan_id, v_driver, in_from, in_to, v_busy, v_netted);
      ELSE
        CALL _execute({{fill "v_statement" "after" "in_from" "upto" "in_to"}}, @fv$mode);
      END IF;
    END WHILE;
    IF (v_trusted_from | v_trusted_to) & v_tables THEN
      CALL _watermark(v_now);
    END IF;
  END LOOP;
END
