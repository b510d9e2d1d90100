-- Gives a reason to rebuild if the change is a large share of the work of a rebuild. in_counts lists position:rows.
-- A log row costs about as much as three rebuilt rows, and a changed share of any source changes that share of the join.
PROCEDURE _weigh_rebuild(IN in_mview_id INT, IN in_plan_id INT, IN in_from BIGINT, IN in_to BIGINT, IN in_counts TEXT, OUT out_reason TEXT)
BEGIN
  DECLARE c_break_even DOUBLE DEFAULT 0.3;
  DECLARE v_share DOUBLE DEFAULT 0;
  DECLARE v_all_rows, v_rows, v_log_rows, v_pending BIGINT DEFAULT 0;
  DECLARE v_position INT;
  SELECT SUM(_estimate_rows(table_schema, table_name)) INTO v_all_rows FROM mview_table WHERE mview_id = in_mview_id;
  WHILE in_counts IS NOT NULL DO
    SET v_position = SUBSTRING_INDEX(_head(in_counts), ':', 1), v_log_rows = SUBSTRING_INDEX(_head(in_counts), ':', -1), in_counts = _tail(in_counts);
    SELECT _estimate_rows(table_schema, table_name) INTO v_rows FROM mview_table WHERE mview_id = in_mview_id AND position = v_position;
    SET @fv$n = v_log_rows, v_pending = v_pending + v_log_rows;
    IF v_log_rows > v_rows * c_break_even / 4 AND v_log_rows < v_all_rows * c_break_even / 4 THEN
      -- A small table may have hot rows, or changes to columns that the view does not use.
      CALL _evaluate({{sql `SELECT COUNT(*) INTO @fv$n FROM ${_change_text(in_plan_id, v_position, in_from, in_to, TRUE)} AS netted`}});
    END IF;
    SET v_share = v_share + GREATEST(v_log_rows / v_all_rows, @fv$n / v_rows);
  END WHILE;
  SET out_reason = IF(v_share > c_break_even, CONCAT('a rebuild is cheaper than ', v_pending, ' log rows'), NULL);
END
