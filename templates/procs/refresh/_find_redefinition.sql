-- Gives a reason to rebuild if a stored function of a plan is no longer the same. Not every account can see its body.
PROCEDURE _find_redefinition(IN in_plan_id INT, OUT out_reason TEXT)
BEGIN
  SELECT MAX(CONCAT('the function ', f.function_schema, '.', f.function_name, ' was defined anew')) INTO out_reason
  FROM plan_function f WHERE f.plan_id = in_plan_id AND NOT EXISTS (
    SELECT 1 FROM information_schema.routines r
    WHERE r.routine_type = 'FUNCTION' AND CONVERT(r.routine_schema USING utf8mb4) COLLATE utf8mb4_bin = f.function_schema
      AND CONVERT(r.routine_name USING utf8mb4) COLLATE utf8mb4_bin = f.function_name
      AND r.created = f.created AND IFNULL(UNHEX(SHA2(r.routine_definition, 256)) = UNHEX(f.body), TRUE));
END
