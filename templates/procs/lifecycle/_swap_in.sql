-- Puts a plan's filled table in a view's place with one RENAME. The marker of the table that is then there says which
-- plan holds, so _settle can finish the job even if this connection does not live to do it.
PROCEDURE _swap_in(IN in_mview_id INT, IN in_plan_id INT)
BEGIN
  DECLARE v_schema, v_name, v_log TEXT;
  DECLARE v_logged BOOLEAN;
  SELECT m.mview_schema, m.mview_name, m.log_name IS NOT NULL OR o.feed OR o.into_table IS NOT NULL INTO v_schema, v_name, v_logged
  FROM mview m JOIN plan p ON p.plan_id = in_plan_id JOIN mview_option o ON o.mview_id = p.mview_id WHERE m.mview_id = in_mview_id;
  IF v_logged THEN
    CALL _open_view_log(in_mview_id, in_plan_id, v_log);
  END IF;
  CALL _check_place(in_mview_id);
  CALL _rename_tables(in_mview_id, CONCAT_WS(', ',
    IF(_table_exists(v_schema, v_name), {{sql `${_qualify(v_schema, v_name)} TO ${_plan_table(in_plan_id, 'old')}`}}, NULL),
    {{sql `${_plan_table(in_plan_id, 'new')} TO ${_qualify(v_schema, v_name)}`}}));
END
