-- Gives the rows of one stage of plan_column the types that the server gives a query.
PROCEDURE _learn_types(IN in_plan_id INT, IN in_stage TEXT, IN in_query LONGTEXT)
BEGIN
  DECLARE v_probe TEXT;
  CALL _probe(in_plan_id, in_query, v_probe);
  CALL _describe(in_plan_id, in_stage, DATABASE(), v_probe);
  CALL _drop_table(v_probe);
END
