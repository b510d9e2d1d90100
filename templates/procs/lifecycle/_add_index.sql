-- Puts a newly defined index on an enabled view, or takes the definition back. One that changes how the view is stored
-- takes a rebuild.
PROCEDURE _add_index(IN in_mview_id INT, IN in_position INT)
BEGIN
  DECLARE v_table, v_shape, v_views TEXT;
  DECLARE v_plan_id INT;
  DECLARE v_clause LONGTEXT;
  DECLARE EXIT HANDLER FOR SQLEXCEPTION
  BEGIN
    {{template "rollback"}};
    DELETE FROM mview_expr WHERE mview_id = in_mview_id AND position = in_position;
    CALL _begin();
    RESIGNAL;
  END;
  SELECT _qualify(m.mview_schema, m.mview_name), m.plan_id, p.shape INTO v_table, v_plan_id, v_shape
  FROM mview m JOIN plan p ON p.plan_id = m.plan_id WHERE m.mview_id = in_mview_id;
  SET v_clause = _index_clauses(in_mview_id, v_plan_id, in_position, 'ADD ');
  IF v_clause IS NOT NULL AND v_shape = _shape(in_mview_id) THEN
    CALL _check_place(in_mview_id);
    CALL _run_ddl({{sql `ALTER TABLE ${v_table} ${v_clause}`}});
  ELSE
    DO _primary_columns(in_mview_id, v_plan_id);
    CALL _lock_stack(in_mview_id, v_views);
    CALL _refresh_views(v_views, in_mview_id, 'COMPLETE', NULL);
  END IF;
END
