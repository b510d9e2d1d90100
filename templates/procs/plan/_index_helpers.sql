-- Gives the helpers that a view joins the indexes that its refreshes need. Nobody else could.
PROCEDURE _index_helpers(IN in_mview_id INT, IN in_plan_id INT)
BEGIN
  DECLARE v_helper_id, v_position, v_neighbour, v_expr_position INT;
  DECLARE v_parts TEXT;
  DECLARE edges CURSOR FOR
    SELECT h.mview_id, t.position, n.position
    FROM mview_table t JOIN mview h ON h.mview_id = t.source_mview_id AND h.role = 'HELPER' JOIN mview_table n ON n.mview_id = t.mview_id
    WHERE t.mview_id = in_mview_id;
  OPEN edges;
  each_edge: LOOP
    {{fetch "edges" "v_helper_id, v_position, v_neighbour" "each_edge"}}
    SET v_parts = _missing_index(in_mview_id, in_plan_id, v_position, v_neighbour);
    IF v_parts IS NOT NULL THEN
      SELECT MAX(position) + 1 INTO v_expr_position FROM mview_expr WHERE mview_id = v_helper_id;
      INSERT INTO mview_expr (mview_id, position, expr_type, expr, alias)
      VALUES (v_helper_id, v_expr_position, 'KEY', v_parts, CONCAT('fv$join', v_expr_position));
      CALL _add_index(v_helper_id, v_expr_position);
    END IF;
  END LOOP;
END
