-- Tries to apply a change of only insertions with a plan's direct statement. That needs no temporary table, after which
-- MariaDB would parse every routine again. It must be strict, so whatever it cannot do is left to _compute, with
-- out_log_rows NULL. If it applies any rows, the view is left dirty in the open transaction.
PROCEDURE _merge_directly(IN in_mview_id INT, IN in_plan_id INT, IN in_from BIGINT, IN in_to BIGINT, OUT out_log_rows BIGINT)
merging: BEGIN
  DECLARE v_moved, v_changed, v_deletes, v_ignored BIGINT UNSIGNED;
  DECLARE v_rows BIGINT;
  DECLARE v_reason TEXT;
  DECLARE v_statement LONGTEXT;
  DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN {{template "rollback"}}; CALL _begin(); END;
  CALL _survey(in_mview_id, in_plan_id, in_from, in_to, v_moved, v_ignored, v_reason, v_ignored);
  IF v_reason IS NOT NULL OR NOT v_moved THEN
    SET out_log_rows = IF(v_reason IS NULL, 0, NULL);
    LEAVE merging;
  END IF;
  CALL _measure_change(in_mview_id, in_plan_id, in_from, in_to, v_moved, v_moved, v_changed, v_deletes, v_rows, v_reason);
  IF v_reason IS NOT NULL OR v_deletes OR v_rows NOT BETWEEN 1 AND {{template "sampleRows"}} - 1 THEN
    LEAVE merging;
  END IF;

  UPDATE mview SET dirty = TRUE WHERE mview_id = in_mview_id;
  SELECT {{fill "p.direct_statement" "view" "_qualify(m.mview_schema, m.mview_name)" "after" "in_from" "upto" "in_to"}} INTO v_statement
  FROM mview m JOIN plan p ON p.plan_id = m.plan_id WHERE m.mview_id = in_mview_id;
  CALL _execute(v_statement, CONCAT(@fv$mode, ',STRICT_ALL_TABLES'));
  CALL _survey(in_mview_id, in_plan_id, in_from, in_to, v_moved, v_ignored, v_reason, v_ignored);
  IF v_reason IS NOT NULL THEN
    CALL _fail(v_reason);
  END IF;
  SET out_log_rows = v_rows;
END
