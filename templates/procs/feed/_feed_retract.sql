-- Empties a view that has a feed and writes that to the feed, so that a replay stays right when it is enabled again.
PROCEDURE _feed_retract(IN in_mview_id INT)
BEGIN
  DECLARE v_schema, v_name TEXT;
  DECLARE v_plan_id INT;
  DECLARE v_uow_id BIGINT;
  SELECT MAX(m.mview_schema), MAX(m.mview_name), MAX(m.plan_id), MAX(m.refreshed_to_uow_id) INTO v_schema, v_name, v_plan_id, v_uow_id
  FROM mview m JOIN mview_option o ON o.mview_id = m.mview_id WHERE m.mview_id = in_mview_id AND (o.feed OR o.into_table IS NOT NULL);
  IF _plan_at(v_schema, v_name) = v_plan_id THEN
    UPDATE mview SET dirty = TRUE WHERE mview_id = in_mview_id;
    CALL _log_difference(in_mview_id, v_plan_id, v_uow_id, _qualify(v_schema, v_name), v_plan_id, NULL, TRUE);
    CALL _run({{sql `DELETE FROM ${_qualify(v_schema, v_name)}`}});
  END IF;
END
