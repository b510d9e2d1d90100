-- Drops the tables of a locked view and of its helpers, and the logs that were kept only for them.
PROCEDURE _disable_family(IN in_mview_id INT)
BEGIN
  DECLARE v_id, v_plan_id INT;
  DECLARE v_schema, v_name TEXT;
  DECLARE family CURSOR FOR
    SELECT mview_id, mview_schema, mview_name, plan_id FROM mview WHERE mview_id = in_mview_id OR owner_id = in_mview_id ORDER BY owner_id, mview_id DESC;
  CALL _begin();
  OPEN family;
  each_view: LOOP
    {{fetch "family" "v_id, v_schema, v_name, v_plan_id" "each_view"}}
    IF v_plan_id IS NOT NULL AND _plan_at(v_schema, v_name) = v_plan_id THEN
      CALL _run_ddl({{sql `DROP TABLE ${_qualify(v_schema, v_name)}`}});
    END IF;
    UPDATE mview SET enabled = FALSE, plan_id = NULL, refreshed_to_uow_id = NULL, computed_to_uow_id = NULL, dirty = FALSE,
      stale_reason = NULL, last_method = NULL, last_reason = NULL, refreshed_at = NULL{{range viewSettings}}, {{.Name}} = NULL{{end}}
    WHERE mview_id = v_id;
    DELETE FROM mview_expr WHERE mview_id = v_id AND (part > 0 OR alias LIKE 'fv$join%');
    CALL _discard_plans(v_id);
  END LOOP;
  CALL _close_view_logs();
END
