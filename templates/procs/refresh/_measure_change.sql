-- Counts the log rows in (in_from, in_to] of a set of sources. Gives the sets that have any and that have deletions,
-- and, if those in in_tables have many, a reason when a rebuild would be cheaper.
PROCEDURE _measure_change(IN in_mview_id INT, IN in_plan_id INT, IN in_from BIGINT, IN in_to BIGINT, IN in_sources BIGINT UNSIGNED,
                          IN in_tables BIGINT UNSIGNED, OUT out_changed BIGINT UNSIGNED, OUT out_deletes BIGINT UNSIGNED,
                          OUT out_rows BIGINT, OUT out_reason TEXT)
BEGIN
  DECLARE v_position INT;
  DECLARE v_table_rows BIGINT DEFAULT 0;
  DECLARE v_log TEXT;
  DECLARE v_counts TEXT DEFAULT '';
  SET out_changed = 0, out_deletes = 0, out_rows = 0;
  WHILE in_sources DO
    SET v_position = BIT_COUNT((in_sources - 1) & ~in_sources), in_sources = in_sources & (in_sources - 1);
    SELECT log_table INTO v_log FROM plan_source WHERE plan_id = in_plan_id AND position = v_position;
    CALL _execute({{sql `SELECT COUNT(*), MIN(dml_type) INTO @fv$n, @fv$least FROM ${v_log} WHERE uow_id > ${in_from} AND uow_id <= ${in_to}`}}, NULL);
    SET out_rows = out_rows + @fv$n, v_table_rows = v_table_rows + IF(in_tables >> v_position & 1, @fv$n, 0),
        out_changed = out_changed | (@fv$n > 0) << v_position,
        out_deletes = out_deletes | (@fv$least <=> -1) << v_position, v_counts = CONCAT(v_counts, v_position, ':', @fv$n, '\0');
  END WHILE;
  IF v_table_rows >= {{template "alwaysIncremental"}} THEN
    CALL _weigh_rebuild(in_mview_id, in_plan_id, in_from, in_to, v_counts, out_reason);
  END IF;
END
