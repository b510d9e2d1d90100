-- Counts the log rows in (in_from, in_to] of a set of sources. Gives the sets that have any and that have deletions,
-- and, if those in in_tables have many, a reason when a rebuild would be cheaper. Of a long log it reads only a sample: the
-- count is then an estimate, and deletions may be missed.
PROCEDURE _measure_change(IN in_mview_id INT, IN in_plan_id INT, IN in_from BIGINT, IN in_to BIGINT, IN in_sources BIGINT UNSIGNED,
                          IN in_tables BIGINT UNSIGNED, OUT out_changed BIGINT UNSIGNED, OUT out_deletes BIGINT UNSIGNED,
                          OUT out_rows BIGINT, OUT out_reason TEXT)
BEGIN
  DECLARE c_sample INT DEFAULT {{template "sampleRows"}};
  DECLARE v_position INT;
  DECLARE v_table_rows BIGINT DEFAULT 0;
  DECLARE v_log TEXT;
  DECLARE v_counts TEXT DEFAULT '';
  SET out_changed = 0, out_deletes = 0, out_rows = 0;
  WHILE in_sources DO
    SET v_position = BIT_COUNT((in_sources - 1) & ~in_sources), in_sources = in_sources & (in_sources - 1);
    SELECT log_table INTO v_log FROM plan_source WHERE plan_id = in_plan_id AND position = v_position;
    SET v_log = {{sql `${v_log} WHERE uow_id > ${in_from} AND uow_id <= ${in_to} ORDER BY uow_id`}};
    CALL _execute({{sql `SELECT COUNT(*), MIN(dml_type), MIN(fv$gsn), MAX(fv$gsn) INTO @fv$n, @fv$least, @fv$first_gsn, @fv$gsn
                         FROM (SELECT dml_type, fv$gsn FROM ${v_log}, fv$gsn LIMIT ${c_sample}) AS sample`}}, NULL);
    IF @fv$n = c_sample THEN
      CALL _run({{sql `SELECT GREATEST(${c_sample}, (fv$gsn - @fv$first_gsn + 1) * ${c_sample} DIV (@fv$gsn - @fv$first_gsn + 1)) INTO @fv$n
                       FROM ${v_log} DESC, fv$gsn DESC LIMIT 1`}});
    END IF;
    SET out_rows = out_rows + @fv$n, v_table_rows = v_table_rows + IF(in_tables >> v_position & 1, @fv$n, 0),
        out_changed = out_changed | (@fv$n > 0) << v_position,
        out_deletes = out_deletes | (@fv$least <=> -1) << v_position, v_counts = CONCAT(v_counts, v_position, ':', @fv$n, '\0');
  END WHILE;
  IF out_rows >= {{template "alwaysIncremental"}} THEN
    CALL _make_room();
  END IF;
  IF v_table_rows >= {{template "alwaysIncremental"}} THEN
    CALL _weigh_rebuild(in_mview_id, in_plan_id, in_from, in_to, v_counts, out_reason);
  END IF;
END
