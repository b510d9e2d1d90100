-- Reloads a COMPLETE view so that no reader gets its old rows meanwhile: readers wait for the new ones. For an instant
-- at the start the table is absent. If the reload fails, the old rows come back.
PROCEDURE invalidate(IN in_mview_id BIGINT)
BEGIN
  DECLARE v_type, v_schema, v_name, v_marker, v_log TEXT;
  DECLARE v_old_plan_id, v_plan_id INT;
  DECLARE v_primary, v_create LONGTEXT;
  {{template "enter"}}
  CALL _lock(in_mview_id);
  SELECT refresh_type, mview_schema, mview_name, plan_id, log_name INTO v_type, v_schema, v_name, v_old_plan_id, v_log
  FROM mview WHERE mview_id = in_mview_id;
  IF v_type <> 'COMPLETE' OR v_old_plan_id IS NULL THEN
    CALL _fail(CONCAT('Only an enabled COMPLETE view can be invalidated, not ', _title(in_mview_id)));
  END IF;
  CALL _check_place(in_mview_id);
  CALL _use_settings(in_mview_id);
  SET @fv$remark = NULL;
  CALL _plan(in_mview_id, NULL, 'invalidated', v_plan_id);
  -- Until the new table tells its columns, the old one's stand in.
  CALL _plan_complete(v_plan_id, v_schema, v_name);
  SELECT marker INTO v_marker FROM plan WHERE plan_id = v_plan_id;
  SET v_primary = _primary_columns(in_mview_id, v_plan_id);
  SET v_create = {{sql `
    CREATE TABLE ${_qualify(v_schema, v_name)} (fv$row BIGINT NOT NULL AUTO_INCREMENT INVISIBLE COMMENT '${v_marker}',
      ${CONCAT_WS(', ', _key_clauses('fv$row', v_primary), _index_clauses(in_mview_id, v_plan_id, NULL, ''))})
    ENGINE=InnoDB ROW_FORMAT=DYNAMIC AS ${get_sql(in_mview_id)}`}};

  UPDATE mview SET renaming = TRUE WHERE mview_id = in_mview_id;
  BEGIN
    DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN CALL _settle(in_mview_id); RESIGNAL; END;
    IF _table_exists(v_schema, v_name) THEN
      CALL _run_ddl({{sql `RENAME TABLE ${_qualify(v_schema, v_name)} TO ${_plan_table(v_plan_id, 'old')}`}});
    END IF;
    -- Under a PRIMARY key a NULL must be an error, not a 0.
    CALL _create_unlocked(v_create, IF(v_primary IS NULL, @fv$mode, NULL));
    CALL _plan_complete(v_plan_id, v_schema, v_name);
    IF v_log IS NOT NULL THEN
      CALL _open_view_log(in_mview_id, v_plan_id, v_log);
    END IF;
  END;
  CALL _settle(in_mview_id);
  CALL _leave();
END
