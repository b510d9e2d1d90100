-- Appends fv$net to a view's log, deletions first, and if in_to_target also to its target table. Then trims both.
PROCEDURE _write_view_log(IN in_mview_id INT, IN in_plan_id INT, IN in_uow_id BIGINT, IN in_to_target BOOLEAN)
BEGIN
  DECLARE v_log, v_copies TEXT;
  DECLARE v_columns, v_names, v_into LONGTEXT;
  DECLARE v_sign INT DEFAULT -1;
  DECLARE v_rows, v_last_gsn BIGINT DEFAULT 0;
  SELECT m.log_name, IF(in_to_target, o.into_statement, NULL), GREATEST(IFNULL(in_uow_id, 0), m.log_head_uow_id) INTO v_log, v_into, in_uow_id
  FROM mview m JOIN mview_option o ON o.mview_id = m.mview_id WHERE m.mview_id = in_mview_id;
  SELECT GROUP_CONCAT(_quote(_log_column(alias)) ORDER BY n SEPARATOR ', '), GROUP_CONCAT('d.c', n ORDER BY n SEPARATOR ', ') INTO v_columns, v_names
  FROM plan_column WHERE plan_id = in_plan_id AND stage = 'OUTPUT';
  IF v_into IS NOT NULL THEN
    CALL _run({{sql `SELECT IFNULL(MAX(fv$gsn), 0) INTO @fv$n FROM ${v_log}`}});
    SET v_last_gsn = @fv$n;
  END IF;
  CALL _run('SELECT MAX(ABS(w)) INTO @fv$n FROM fv$net');
  SET v_copies = CASE WHEN @fv$n > 1 THEN _copies('ABS(d.w)') WHEN @fv$n = 1 THEN '' END;
  WHILE v_sign <= 1 AND v_copies IS NOT NULL DO
    CALL _write({{sql `
      INSERT INTO ${v_log} (uow_id, dml_type, fv$server_id, fv$commit_time, fv$written_at, ${v_columns})
      SELECT ${in_uow_id}, ${v_sign}, @@server_id, ${_commit_time(in_uow_id)}, UTC_TIMESTAMP(), ${v_names}
      FROM fv$net AS d ${v_copies} WHERE SIGN(d.w) = ${v_sign}`}});
    SET v_rows = v_rows + @fv$rows, v_sign = v_sign + 2;
  END WHILE;
  IF v_rows > 0 THEN
    UPDATE mview SET log_head_uow_id = in_uow_id WHERE mview_id = in_mview_id;
    IF v_into IS NOT NULL THEN
      CALL _write({{fill "v_into" "source" (sql `${v_log} WHERE fv$gsn > ${v_last_gsn} ORDER BY fv$gsn`)}});
    END IF;
    CALL _trim_view_log(in_mview_id, v_rows);
  END IF;
END
