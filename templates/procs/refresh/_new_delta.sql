-- Makes an empty fv$delta.
PROCEDURE _new_delta(IN in_plan_id INT)
BEGIN
  DROP TEMPORARY TABLE IF EXISTS fv$delta, fv$turns, fv$out, fv$net;
  CALL _execute(_delta_table(in_plan_id), NULL);
END
