-- Records that a plan's table is now a view's. If the plan is a draft's, the two trade definitions.
PROCEDURE _adopt_plan(IN in_mview_id INT, IN in_plan_id INT, IN in_old_plan_id INT)
BEGIN
  DECLARE v_draft_id INT;
  DECLARE v_uow_id, v_rows BIGINT;
  DECLARE v_reason TEXT;
  DECLARE v_started DATETIME(6);
  DECLARE v_same_target BOOLEAN DEFAULT TRUE;
  SELECT NULLIF(mview_id, in_mview_id), built_to_uow_id, built_rows, CONCAT_WS('; ', build_reason, @fv$remark), started_at
  INTO v_draft_id, v_uow_id, v_rows, v_reason, v_started FROM plan WHERE plan_id = in_plan_id;
  UPDATE mview SET dirty = TRUE WHERE mview_id = in_mview_id;
  IF v_draft_id IS NOT NULL THEN
    CALL _take_definition(in_mview_id, v_draft_id, v_same_target);
    SET v_reason = 'replaced';
  END IF;
  UPDATE mview_option SET paused = pause_on_start WHERE mview_id = in_mview_id AND (in_old_plan_id IS NULL OR v_draft_id IS NOT NULL) AND pause_on_start;
  CALL _record_history(in_mview_id, v_started, v_uow_id, v_rows, 'REBUILD', v_reason, NULL);
  UPDATE mview SET enabled = TRUE, plan_id = in_plan_id, refreshed_to_uow_id = v_uow_id, computed_to_uow_id = v_uow_id, stale_reason = NULL,
    last_method = 'REBUILD', last_reason = v_reason, last_error = NULL, failures = 0, refreshes = refreshes + 1, refreshed_at = v_started, computed_at = v_started,
    {{range $i, $s := viewSettings}}{{if $i}}, {{end}}{{.Name}} = IFNULL(IF(v_draft_id IS NULL, {{.Name}}, NULL), @@session.{{.Name}}){{end}}
  WHERE mview_id = in_mview_id;
  CALL _mark_readers(in_mview_id);
  CALL _feed_rebuild(in_mview_id, in_plan_id, in_old_plan_id, v_uow_id, v_same_target);
END
