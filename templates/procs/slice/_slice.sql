-- Makes fv$slice<position>: the rows of a source that meet in_narrowing with some row of in_parent, a table reference
-- with its alias or NULL. They are as of in_uow_id or, if that is NULL, as they are now.
PROCEDURE _slice(IN in_mview_id INT, IN in_plan_id INT, IN in_position INT, IN in_parent TEXT, IN in_narrowing LONGTEXT,
                 IN in_uow_id BIGINT, IN in_indexed BOOLEAN)
BEGIN
  DECLARE v_slice TEXT DEFAULT CONCAT('fv$slice', in_position);
  DECLARE v_alias, v_log, v_key TEXT;
  DECLARE v_source, v_columns, v_logged, v_indexes, v_copy LONGTEXT;
  DECLARE v_log_id INT;
  DECLARE v_read_at BIGINT;
  SELECT _quote(t.alias), t.log_id, s.log_table, s.key_parts, s.slice_columns, s.logged_slice_columns, IF(in_indexed, s.indexes, ''),
         _source_text(t.table_schema, t.table_name, s.slice_columns, NULL), m.log_head_uow_id
  INTO v_alias, v_log_id, v_log, v_key, v_columns, v_logged, v_indexes, v_source, v_read_at
  FROM mview_table t JOIN plan_source s ON s.plan_id = in_plan_id AND s.position = t.position LEFT JOIN mview m ON m.mview_id = t.source_mview_id
  WHERE t.mview_id = in_mview_id AND t.position = in_position;

  CALL _evaluate({{sql `
    CREATE TEMPORARY TABLE ${v_slice} (${IFNULL(CONCAT('PRIMARY KEY (', v_key, ')'), 'fv$row BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY')}${v_indexes})
    ENGINE=InnoDB ROW_FORMAT=DYNAMIC AS SELECT ${v_logged} FROM ${v_log} LIMIT 0`}});
  SET v_copy = CASE
    WHEN in_parent IS NULL THEN {{sql `INSERT INTO ${v_slice} (${v_columns}) SELECT * FROM ${v_source} AS ${v_alias} WHERE ${in_narrowing}`}}
    WHEN v_key IS NOT NULL THEN {{sql `INSERT IGNORE INTO ${v_slice} (${v_columns})
                                       SELECT ${v_alias}.* FROM ${in_parent} JOIN ${v_source} AS ${v_alias} WHERE ${in_narrowing}`}}
    ELSE {{sql `INSERT INTO ${v_slice} (${v_columns})
                SELECT * FROM ${v_source} AS ${v_alias} WHERE EXISTS (SELECT 1 FROM ${in_parent} WHERE ${in_narrowing})`}} END;

  IF in_uow_id IS NULL OR v_log_id IS NULL THEN
    -- A view under this one is locked, so it stands at the head of its log.
    CALL _evaluate(v_copy);
  ELSEIF v_key IS NOT NULL THEN
    CALL _evaluate(v_copy);
    CALL _watermark(v_read_at);
  ELSE
    CALL _copy_keyless(v_log_id, v_slice, v_copy, v_read_at);
  END IF;
  IF v_read_at > in_uow_id THEN
    CALL _rewind_slice(in_plan_id, in_position, in_uow_id, v_read_at);
  END IF;
END
