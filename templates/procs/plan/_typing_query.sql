-- A query of a plan with each percentile, which is one of its inputs, stood in for by an aggregate of that type.
FUNCTION _typing_query(in_plan_id INT, in_query LONGTEXT) RETURNS LONGTEXT
READS SQL DATA
BEGIN
  DECLARE v_type TEXT;
  DECLARE v_expr LONGTEXT;
  DECLARE percentiles CURSOR FOR SELECT expr_type, expr FROM plan_column WHERE plan_id = in_plan_id AND expr_type LIKE 'PERCENTILE%';
  OPEN percentiles;
  each_percentile: LOOP
    {{fetch "percentiles" "v_type, v_expr" "each_percentile"}}
    SET in_query = REPLACE(in_query, _call_text(v_type, v_expr), _call_text('MIN', v_expr));
  END LOOP;
  RETURN in_query;
END
