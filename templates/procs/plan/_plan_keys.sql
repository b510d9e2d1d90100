-- Chooses the key by which each source's rows are rewound to in_uow_id, and the sql_mode that suits them. A key that has
-- changed since then does not count. A view has none, as its log may hold one key in several rows.
PROCEDURE _plan_keys(IN in_mview_id INT, IN in_plan_id INT, IN in_uow_id BIGINT)
BEGIN
  DECLARE v_position, v_log_id INT;
  DECLARE v_date_keys, v_dates INT DEFAULT 0;
  DECLARE v_schema, v_table, v_index, v_parts, v_columns TEXT;
  DECLARE v_unused, v_unused_logged LONGTEXT;
  DECLARE v_changed_at, v_last_change BIGINT;
  DECLARE sources CURSOR FOR
    SELECT t.position, t.table_schema, t.table_name, t.log_id,
           (SELECT MAX(g.uow_id) FROM mvlog_gaps g WHERE g.log_id = t.log_id AND g.uow_id > in_uow_id AND g.kind = 'KEY')
    FROM mview_table t WHERE t.mview_id = in_mview_id;
  OPEN sources;
  each_source: LOOP
    {{fetch "sources" "v_position, v_schema, v_table, v_log_id, v_changed_at" "each_source"}}
    SELECT MAX(index_name) INTO v_index FROM (
      SELECT index_name FROM information_schema.statistics
      WHERE table_schema = v_schema AND table_name = v_table AND non_unique = 0 AND v_log_id IS NOT NULL
        AND NOT EXISTS (SELECT 1 FROM mvlog_gaps g WHERE g.log_id = v_log_id AND g.uow_id > in_uow_id AND g.kind = 'KEY'
                          AND LOWER(g.column_name) IN ('', LOWER(CONVERT(index_name USING utf8mb4)) COLLATE utf8mb4_bin))
      GROUP BY index_name HAVING SUM(nullable = 'YES' OR column_name IS NULL OR index_type <> 'BTREE') = 0
      ORDER BY index_name = 'PRIMARY' DESC, COUNT(*), index_name LIMIT 1) best;
    SELECT GROUP_CONCAT(_quote(s.column_name), IFNULL(CONCAT('(', s.sub_part, ')'), '') ORDER BY s.seq_in_index SEPARATOR ', '),
           GROUP_CONCAT(_quote(s.column_name) ORDER BY s.seq_in_index SEPARATOR ', '),
           GROUP_CONCAT(', ', IF(u.ordinal IS NULL, _quote(s.column_name), NULL) ORDER BY s.seq_in_index SEPARATOR ''),
           GROUP_CONCAT(', ', IF(u.ordinal IS NULL, _from_log(s.column_name), NULL) ORDER BY s.seq_in_index SEPARATOR '')
    INTO v_parts, v_columns, v_unused, v_unused_logged
    FROM information_schema.statistics s
    LEFT JOIN plan_used u ON u.plan_id = in_plan_id AND u.position = v_position
      AND LOWER(u.column_name) = LOWER(CONVERT(s.column_name USING utf8mb4)) COLLATE utf8mb4_bin
    WHERE s.table_schema = v_schema AND s.table_name = v_table AND s.index_name = v_index;
    UPDATE plan_source SET key_parts = v_parts, key_columns = v_columns, slice_columns = CONCAT(used_columns, IFNULL(v_unused, '')),
                           logged_slice_columns = CONCAT(logged_columns, IFNULL(v_unused_logged, ''))
    WHERE plan_id = in_plan_id AND position = v_position;
    SELECT v_date_keys + COUNT(*) INTO v_date_keys FROM information_schema.columns
    WHERE table_schema = v_schema AND table_name = v_table AND data_type IN ('date', 'datetime', 'timestamp')
      AND LOCATE(LOWER(_quote(column_name)), LOWER(v_columns));
    SET v_last_change = COALESCE(GREATEST(v_last_change, v_changed_at), v_last_change, v_changed_at);
  END LOOP;

  -- The flags against zero dates decide what STR_TO_DATE gives for bad text, but they must never meet a key.
  SELECT COUNT(*) INTO v_dates FROM plan_used WHERE plan_id = in_plan_id AND data_type IN ('date', 'datetime', 'timestamp');
  SET @fv$mode = _evaluation_mode(v_date_keys = 0 AND (v_dates = 0 OR get_sql(in_mview_id) REGEXP '(?i)STR_TO_DATE'));
  UPDATE plan SET keyless_until_uow_id = v_last_change, sql_mode = @fv$mode WHERE plan_id = in_plan_id;
END
