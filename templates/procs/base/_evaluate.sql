-- Runs a statement that evaluates a view's expressions. It accepts what a SELECT accepts, such as a division by zero,
-- so it must write only to columns that can hold any result.
PROCEDURE _evaluate(IN in_sql LONGTEXT)
BEGIN
  CALL _execute(in_sql, IFNULL(@fv$mode, ''));
END
