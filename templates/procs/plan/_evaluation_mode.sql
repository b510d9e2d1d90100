-- The sql_mode that expressions are evaluated under: those of the server's flags that change a result. The flags
-- on odd dates would also damage a stored date on its way, so they are kept only if in_zero_date_flags.
FUNCTION _evaluation_mode(in_zero_date_flags BOOLEAN) RETURNS TEXT
NO SQL
RETURN CONCAT_WS(',', 'NO_AUTO_VALUE_ON_ZERO'
{{- range list "NO_UNSIGNED_SUBTRACTION" "TIME_TRUNCATE_FRACTIONAL" "TIME_ROUND_FRACTIONAL"}},
  IF(FIND_IN_SET('{{.}}', @@global.sql_mode), '{{.}}', NULL)
{{- end}}
{{- range list "NO_ZERO_DATE" "NO_ZERO_IN_DATE" "ALLOW_INVALID_DATES"}},
  IF(FIND_IN_SET('{{.}}', @@global.sql_mode) AND in_zero_date_flags, '{{.}}', NULL)
{{- end}})
