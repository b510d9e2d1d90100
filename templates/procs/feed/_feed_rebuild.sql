-- Writes a rebuild to a view's feed as an ordinary change, the new table less the old. A new target gets all rows instead.
PROCEDURE _feed_rebuild(IN in_mview_id INT, IN in_plan_id INT, IN in_old_plan_id INT, IN in_uow_id BIGINT, IN in_same_target BOOLEAN)
BEGIN
  DECLARE v_old TEXT DEFAULT _plan_table(in_plan_id, 'old');
  DECLARE v_table TEXT;
  DECLARE v_into LONGTEXT;
  SELECT MAX(_qualify(m.mview_schema, m.mview_name)) INTO v_table
  FROM mview m JOIN mview_option o ON o.mview_id = m.mview_id WHERE m.mview_id = in_mview_id AND (o.feed OR o.into_table IS NOT NULL);
  SET v_into = _into_statement(in_mview_id, in_plan_id);
  UPDATE mview_option SET into_statement = v_into WHERE mview_id = in_mview_id;
  IF v_table IS NOT NULL THEN
    CALL _log_difference(in_mview_id, in_plan_id, in_uow_id, IF(_table_exists(DATABASE(), v_old), v_old, NULL), in_old_plan_id, v_table, in_same_target);
    IF NOT in_same_target THEN
      CALL _copy_to_target(in_mview_id);
    END IF;
  END IF;
END
