-- Makes sure that a view has a log, and gives its name. With in_plan_id, the log is made to fit that plan's columns.
-- A new log has a new name, so that no position in an earlier one is taken for a position in it.
PROCEDURE _open_view_log(IN in_mview_id INT, IN in_plan_id INT, OUT out_log TEXT)
BEGIN
  DECLARE v_log TEXT DEFAULT CONCAT('fv$', in_mview_id, '_log_', LEFT(SHA2(UUID(), 256), 8));
  DECLARE v_columns LONGTEXT;
  SELECT log_name, IFNULL(in_plan_id, IF(log_name IS NULL, plan_id, NULL)) INTO out_log, in_plan_id FROM mview WHERE mview_id = in_mview_id;
  IF out_log IS NULL THEN
    SELECT GROUP_CONCAT(_column_clause(_log_column(alias), definition, TRUE) ORDER BY n SEPARATOR ', ') INTO v_columns
    FROM plan_column WHERE plan_id = in_plan_id AND stage = 'OUTPUT';
    CALL _run({{sql `
      CREATE TABLE ${v_log} (uow_id BIGINT NOT NULL, fv$gsn BIGINT NOT NULL AUTO_INCREMENT, dml_type TINYINT NOT NULL,
        fv$server_id INT UNSIGNED NOT NULL, fv$commit_time TIMESTAMP(6) NULL, fv$written_at DATETIME NOT NULL, ${v_columns},
        PRIMARY KEY (uow_id, fv$gsn), UNIQUE KEY (fv$gsn)) ENGINE=InnoDB ROW_FORMAT=DYNAMIC`}});
    UPDATE mview SET log_name = v_log, log_head_uow_id = 0, log_purged_to_gsn = 0, log_purged_to_uow_id = IFNULL(refreshed_to_uow_id, 0) WHERE mview_id = in_mview_id;
    SET out_log = v_log;
    CALL _begin();
  ELSEIF in_plan_id IS NOT NULL THEN
    SELECT GROUP_CONCAT(IF(c.column_name IS NULL, 'ADD ', 'MODIFY '), _column_clause(_log_column(p.alias), p.definition, TRUE) SEPARATOR ', ') INTO v_columns
    FROM plan_column p LEFT JOIN (
      SELECT LOWER(CONVERT(c.column_name USING utf8mb4)) COLLATE utf8mb4_bin AS column_name, {{template "columnDefinition"}} COLLATE utf8mb4_bin AS definition
      FROM information_schema.columns c WHERE c.table_schema = DATABASE() AND c.table_name = out_log) c ON c.column_name = LOWER(_log_column(p.alias))
    WHERE p.plan_id = in_plan_id AND p.stage = 'OUTPUT' AND NOT c.definition <=> p.definition;
    IF v_columns IS NOT NULL THEN
      CALL _evaluate({{sql `ALTER TABLE ${out_log} ${v_columns}`}});
      CALL _begin();
    END IF;
  END IF;
END
