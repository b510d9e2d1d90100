-- Takes a slice back to in_uow_id by undoing its log up to in_read_at. The slice may gain rows that it has no use for.
PROCEDURE _rewind_slice(IN in_plan_id INT, IN in_position INT, IN in_uow_id BIGINT, IN in_read_at BIGINT)
BEGIN
  DECLARE v_slice TEXT DEFAULT CONCAT('fv$slice', in_position);
  DECLARE v_key TEXT;
  DECLARE v_log, v_columns, v_logged, v_identity LONGTEXT;
  SELECT {{sql `${log_table} AS l WHERE l.uow_id > ${in_uow_id} AND l.uow_id <= ${in_read_at}`}},
         key_parts, slice_columns, logged_slice_columns, identity
  INTO v_log, v_key, v_columns, v_logged, v_identity FROM plan_source WHERE plan_id = in_plan_id AND position = in_position;

  IF v_key IS NOT NULL THEN
    -- If the first image of a key is a deletion, it is the row as it was. If not, there was no such row.
    CALL _first_images(in_plan_id, in_position, in_uow_id, in_read_at);
    IF @fv$rows > 0 THEN
      CALL _put_first_images(in_plan_id, in_position, v_slice, 'f.fv$w > 0');
    END IF;
  ELSE
    CALL _evaluate({{sql `
      CREATE TEMPORARY TABLE fv$first (fv$row BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY) ENGINE=InnoDB ROW_FORMAT=DYNAMIC
      AS SELECT ${v_logged}, -l.dml_type AS fv$w FROM ${v_log}`}});
    IF @fv$rows > 0 THEN
      CALL _evaluate({{sql `INSERT INTO fv$first (${v_columns}, fv$w) SELECT ${v_columns}, 1 FROM ${v_slice}`}});
      CALL _run({{sql `DELETE FROM ${v_slice}`}});
      CALL _evaluate({{sql `
        INSERT INTO ${v_slice} (${v_columns}) SELECT ${v_columns}
        FROM (SELECT ${v_columns}, SUM(fv$w) AS fv$n FROM fv$first GROUP BY ${v_identity} HAVING fv$n > 0) AS fv$was ${_copies('fv$was.fv$n')}`}});
    END IF;
  END IF;
  DROP TEMPORARY TABLE fv$first;
END
