-- How a view is stored. ROWS: a multiset. GROUPS: a row for each group, with its running totals in invisible columns.
-- GROUPS_THEN_ROWS: the groups in a table of our own, and a multiset made from them. That is needed for what comes
-- after grouping, and for a unique key on which two groups could collide, as merging would take one for the other.
FUNCTION _shape(in_mview_id INT) RETURNS TEXT
READS SQL DATA
BEGIN
  DECLARE v_complete, v_rows, v_second_pass, v_collisions INT;
  SELECT SUM(expr_type = 'SELECT'), SUM(expr_type IN ('COLUMN', 'STAR')), SUM({{template "needsSecondPass"}})
  INTO v_complete, v_rows, v_second_pass FROM mview_expr WHERE mview_id = in_mview_id;
  SELECT COUNT(*) INTO v_collisions FROM mview_expr u JOIN mview_expr g ON g.mview_id = u.mview_id
  WHERE u.mview_id = in_mview_id AND u.expr_type IN ('PRIMARY', 'UNIQUE') AND g.expr_type = 'GROUP'
    AND NOT IF(u.expr_type IN ('PRIMARY', 'UNIQUE'), _index_holds(u.expr, g.alias), TRUE);
  RETURN CASE WHEN v_complete THEN 'COMPLETE' WHEN v_rows THEN 'ROWS'
              WHEN v_second_pass OR v_collisions THEN 'GROUPS_THEN_ROWS' ELSE 'GROUPS' END;
END
