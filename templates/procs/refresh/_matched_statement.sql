-- The statement that adds the rows of the join that a source's changed rows are in.
FUNCTION _matched_statement(in_mview_id INT, in_plan_id INT, in_driver INT, in_change LONGTEXT, in_sliced BIGINT UNSIGNED) RETURNS LONGTEXT
READS SQL DATA
BEGIN
  DECLARE v_statement LONGTEXT;
  SELECT delta_statement INTO v_statement FROM plan WHERE plan_id = in_plan_id;
  RETURN {{fill "v_statement" "weight" "'fv$w'" "from" "_from_clause(in_mview_id, in_plan_id, in_sliced, in_driver, in_change, 'CHANGE')"}};
END
