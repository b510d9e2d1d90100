-- Chooses the sources' keys again if one has changed, or if the view has now passed such a change.
PROCEDURE _keep_keys_current(IN in_mview_id INT, IN in_plan_id INT, IN in_from BIGINT, IN in_key_uow_id BIGINT, OUT out_changed BOOLEAN)
BEGIN
  SELECT NOT keyless_until_uow_id <=> in_key_uow_id INTO out_changed FROM plan WHERE plan_id = in_plan_id;
  IF out_changed THEN
    CALL _plan_keys(in_mview_id, in_plan_id, in_from);
    CALL _begin();
  END IF;
END
