-- Deletes the rows of a view's log that its readers have passed and its feed need not keep, at a pace that outruns
-- in_written. If a retention is set, the rows that were copied from them to the target go too.
PROCEDURE _trim_view_log(IN in_mview_id INT, IN in_written BIGINT)
BEGIN
  DECLARE v_limit BIGINT DEFAULT in_written + {{template "chunkRows"}};
  DECLARE v_log, v_target TEXT;
  DECLARE v_retention DOUBLE;
  DECLARE v_to, v_needed, v_purged BIGINT;
  SELECT m.log_name, m.log_head_uow_id, m.log_purged_to_uow_id, IF(o.feed OR o.into_table IS NOT NULL, IFNULL(o.retention, 86400), NULL),
         IF(o.retention IS NULL, NULL, _qualify(o.into_schema, o.into_table))
  INTO v_log, v_to, v_purged, v_retention, v_target FROM mview m JOIN mview_option o ON o.mview_id = m.mview_id WHERE m.mview_id = in_mview_id;
  SELECT MIN(r.refreshed_to_uow_id) INTO v_needed FROM mview_table t JOIN mview r ON r.mview_id = t.mview_id WHERE t.source_mview_id = in_mview_id;
  SET v_to = LEAST(v_to - 1, IFNULL(v_needed, v_to));
  IF v_retention IS NOT NULL THEN
    CALL _run({{sql `SELECT MIN(uow_id) INTO @fv$n FROM (SELECT uow_id FROM ${v_log}
                     WHERE fv$written_at >= UTC_TIMESTAMP() - INTERVAL ${CEIL(v_retention)} SECOND ORDER BY uow_id LIMIT 1) AS kept`}});
    SET v_to = LEAST(v_to, IFNULL(@fv$n - 1, v_to));
  END IF;
  CALL _run({{sql `SELECT MAX(uow_id), MAX(fv$gsn) INTO @fv$n, @fv$gsn FROM ${v_log} WHERE uow_id <= ${v_to}`}});
  SET v_to = @fv$n;
  IF v_to IS NOT NULL THEN
    UPDATE mview SET log_purged_to_uow_id = GREATEST(v_purged, v_to), log_purged_to_gsn = GREATEST(log_purged_to_gsn, @fv$gsn) WHERE mview_id = in_mview_id;
    CALL _run({{sql `DELETE FROM ${v_log} WHERE uow_id <= ${v_to} ORDER BY uow_id, fv$gsn LIMIT ${v_limit}`}});
    IF v_target IS NOT NULL THEN
      CALL _run({{sql `DELETE FROM ${v_target} WHERE mview_id = ${in_mview_id} AND uow_id <= ${v_to} LIMIT ${v_limit}`}});
    END IF;
  END IF;
END
