-- Appends a statement to a plan.
PROCEDURE _add_step(IN in_plan_id INT, IN in_phase TEXT, IN in_statement LONGTEXT)
BEGIN
  INSERT INTO plan_step (plan_id, step, phase, lenient, statement)
  SELECT in_plan_id, COUNT(*) + 1, in_phase, in_statement LIKE 'INSERT INTO fv$out %', in_statement FROM plan_step WHERE plan_id = in_plan_id;
END
