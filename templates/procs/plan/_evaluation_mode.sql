-- The sql_mode that a plan's expressions are evaluated under: those of the server's flags that change a result. The
-- flags against zero dates would also damage a stored date on its way into the view, so they are kept only if the
-- plan is known to read none.
FUNCTION _evaluation_mode(in_plan_id INT) RETURNS TEXT
READS SQL DATA
BEGIN
  DECLARE v_dates INT;
  SELECT COUNT(*) INTO v_dates FROM plan_used WHERE plan_id = in_plan_id AND data_type IN ('date', 'datetime', 'timestamp');
  RETURN CONCAT_WS(',', 'NO_AUTO_VALUE_ON_ZERO'
  {{- range list "NO_UNSIGNED_SUBTRACTION" "TIME_TRUNCATE_FRACTIONAL" "TIME_ROUND_FRACTIONAL" "ALLOW_INVALID_DATES"}},
    IF(FIND_IN_SET('{{.}}', @@global.sql_mode), '{{.}}', NULL)
  {{- end}}
  {{- range list "NO_ZERO_DATE" "NO_ZERO_IN_DATE"}},
    IF(FIND_IN_SET('{{.}}', @@global.sql_mode) AND in_plan_id IS NOT NULL AND v_dates = 0, '{{.}}', NULL)
  {{- end}});
END
