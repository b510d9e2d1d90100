-- Runs the steps of some phases of a plan against in_table. in_range is a condition on fv$row that picks one chunk.
PROCEDURE _run_phases(IN in_plan_id INT, IN in_phases TEXT, IN in_table TEXT, IN in_range TEXT)
BEGIN
  DECLARE v_statement LONGTEXT;
  DECLARE v_lenient BOOLEAN;
  DECLARE steps CURSOR FOR
    SELECT statement, lenient FROM plan_step WHERE plan_id = in_plan_id AND FIND_IN_SET(phase, in_phases) ORDER BY step;
  OPEN steps;
  each_step: LOOP
    {{fetch "steps" "v_statement, v_lenient" "each_step"}}
    SET v_statement = {{fill "v_statement" "view" "in_table" "range" "in_range"}};
    IF v_lenient THEN
      CALL _evaluate(v_statement);
    ELSE
      CALL _write(v_statement);
    END IF;
  END LOOP;
END
