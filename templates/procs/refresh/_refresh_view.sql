-- Takes one view to in_to: from its logs if it can, else by a rebuild. in_chosen says that the caller named that
-- transaction, in_among_all that refresh_all did, and in_last_gap, unless NULL, why a rebuild must now read a snapshot.
PROCEDURE _refresh_view(IN in_mview_id INT, IN in_mode TEXT, IN in_to BIGINT, IN in_chosen BOOLEAN, IN in_among_all BOOLEAN, IN in_last_gap TEXT)
refreshing: BEGIN
  {{template "errorVariables"}}
  DECLARE v_type, v_reason TEXT;
  DECLARE v_refreshed, v_computed, v_ignored BIGINT UNSIGNED;
  DECLARE v_plan_id, v_functions INT;
  DECLARE v_unanchored BOOLEAN;
  SELECT MAX(refresh_type), MAX(plan_id), MAX(refreshed_to_uow_id), MAX(computed_to_uow_id),
         MAX(CASE WHEN NOT enabled THEN 'enabled' WHEN refresh_type = 'COMPLETE' THEN 'the view is COMPLETE'
                  WHEN dirty THEN 'an earlier refresh was interrupted' WHEN stale_reason IS NOT NULL THEN stale_reason
                  WHEN in_mode = 'COMPLETE' THEN 'a COMPLETE refresh was asked for'
                  WHEN refreshed_to_uow_id IS NULL THEN 'it was filled from a snapshot' END)
  INTO v_type, v_plan_id, v_refreshed, v_computed, v_reason FROM mview WHERE mview_id = in_mview_id AND (enabled OR NOT in_among_all);
  IF v_type IS NULL OR in_mode IS NULL OR v_type = 'COMPLETE' AND (in_mode = 'COMPUTE' OR in_chosen AND in_among_all) THEN
    LEAVE refreshing;
  ELSEIF v_type = 'COMPLETE' AND in_chosen THEN
    CALL _fail(CONCAT('A COMPLETE view cannot be refreshed to a uow_id: ', _title(in_mview_id)));
  END IF;
  SET in_to = IF(in_mode = 'APPLY', LEAST(IFNULL(in_to, v_computed), v_computed), in_to), @fv$remark = NULL;
  IF in_to < v_refreshed AND in_among_all AND in_mode IN ('COMPUTE', 'APPLY') THEN
    LEAVE refreshing;
  ELSEIF in_to < v_refreshed AND in_chosen THEN
    CALL _fail(CONCAT('A view only moves forward: uow_id ', in_to, ' is before ', v_refreshed, ', that of ', _title(in_mview_id)));
  ELSEIF in_to < v_refreshed THEN
    SET v_reason = 'the transactions have been numbered anew';
  END IF;

  CALL _use_settings(in_mview_id);
  SELECT COUNT(*) INTO v_functions FROM plan_function WHERE plan_id = v_plan_id;
  IF v_functions AND v_reason IS NULL AND in_mode <> 'APPLY' THEN
    CALL _find_redefinition(v_plan_id, v_reason);
  END IF;
  IF v_reason IS NULL THEN
    BEGIN
      -- A table, column or row that is gone, or a number out of range in a row that came and went: a rebuild will
      -- either get past it or fail with the true cause.
      DECLARE EXIT HANDLER FOR SQLEXCEPTION
      BEGIN
        {{template "readError"}}
        IF v_number NOT IN (1049, 1054, 1146, 1176, 1264, 1412, 1690) THEN
          RESIGNAL;
        END IF;
        {{template "rollback"}};
        CALL _begin();
        CALL _survey(in_mview_id, v_plan_id, v_computed, v_computed, v_ignored, v_ignored, v_reason, v_ignored);
        SET v_reason = IFNULL(v_reason, IF(v_message LIKE '%fv$rows%', 'its table lacked a row that was to go', v_message));
      END;
      CALL _catch_up(in_mview_id, in_mode, in_to, v_reason);
    END;
  END IF;

  IF v_reason IS NOT NULL AND in_mode = 'COMPUTE' THEN
    UPDATE mview SET stale_reason = v_reason WHERE mview_id = in_mview_id;
    CALL _begin();
  ELSEIF v_reason IS NOT NULL THEN
    CALL _use_settings(in_mview_id);
    CALL _check_sources(in_mview_id, in_to, in_chosen, v_unanchored);
    CALL _build(in_mview_id, IF(v_type = 'COMPLETE' OR v_unanchored OR in_last_gap IS NOT NULL, NULL, in_to),
                IFNULL(IF(v_type = 'COMPLETE', NULL, CONCAT(in_last_gap, '; filled from a snapshot')), v_reason));
  END IF;
END
