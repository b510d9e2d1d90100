{{- $calls := "NOW|SYSDATE|CURDATE|CURTIME|RAND|RANDOM_BYTES|UUID|UUID_SHORT|UUID_V4|UUID_V7|SYS_GUID|SLEEP|BENCHMARK" -}}
{{- $calls = print $calls "|USER|SESSION_USER|SYSTEM_USER|DATABASE|SCHEMA|VERSION|CONNECTION_ID|LAST_INSERT_ID|ROW_COUNT|FOUND_ROWS" -}}
{{- $calls = print $calls "|GET_LOCK|RELEASE_LOCK|RELEASE_ALL_LOCKS|IS_FREE_LOCK|IS_USED_LOCK|LOAD_FILE|ENCRYPT|AES_ENCRYPT|AES_DECRYPT" -}}
{{- $calls = print $calls "|NEXTVAL|LASTVAL|SETVAL|ROWNUM|MATCH|DEFAULT" -}}
{{- $words := "SELECT|TABLE|OVER|CURRENT_(?:DATE|TIME|TIMESTAMP|USER|ROLE)|LOCALTIME|LOCALTIMESTAMP|UTC_(?:DATE|TIME|TIMESTAMP)" -}}
{{- $words = print $words `|(?:NEXT|PREVIOUS)\s+VALUE\s+FOR` -}}
-- Refuses an expression whose value depends on anything but its row, since a change of that would not be in the log.
PROCEDURE _check_expression(IN in_what TEXT, IN in_expr LONGTEXT)
BEGIN
  DECLARE c_function TEXT DEFAULT {{string `[\w$\x60]++\s*+\.\s*+[\w$\x60]++(?=\s*+\()`}};
  DECLARE v_masked, v_found LONGTEXT;
  DECLARE v_at, v_pure INT;
  CALL _check_text(in_what, in_expr, {{template "maxExpression"}});
  SET v_masked = _mask(in_expr);
  SET v_found = UPPER(REGEXP_SUBSTR(v_masked, {{string (print `(?i)@|(?<![\w$.])(?:(?:` $calls `)\s*\(|UNIX_TIMESTAMP\s*\(\s*\)|(?:` $words `)(?![\w$]))`)}}));
  IF v_found <> '' THEN
    CALL _fail(CONCAT(CASE WHEN v_found IN ('SELECT', 'TABLE') THEN 'A subquery' WHEN v_found = 'OVER' THEN 'A window function'
                           WHEN v_found = '@' THEN 'A variable' WHEN v_found LIKE '%(' THEN CONCAT(v_found, ')') ELSE v_found END,
                      ' cannot be in an INCREMENTAL expression: ', in_what));
  END IF;
  SET v_at = REGEXP_INSTR(v_masked, c_function);
  WHILE v_at > 0 DO
    SET v_found = SUBSTRING(in_expr, v_at, CHAR_LENGTH(REGEXP_SUBSTR(v_masked, c_function)));
    SELECT COUNT(*) INTO v_pure FROM information_schema.routines
    WHERE routine_type = 'FUNCTION' AND is_deterministic = 'YES' AND sql_data_access IN ('NO SQL', 'CONTAINS SQL')
      AND LOWER(CONCAT(routine_schema, '.', routine_name)) = LOWER(REPLACE(v_found, '`', ''));
    IF NOT v_pure THEN
      CALL _fail(CONCAT(v_found, ' is not a DETERMINISTIC function that reads no table: ', in_what));
    END IF;
    SET v_masked = INSERT(v_masked, v_at, CHAR_LENGTH(v_found), SPACE(CHAR_LENGTH(v_found))), v_at = REGEXP_INSTR(v_masked, c_function);
  END WHILE;
  IF v_masked REGEXP {{string `\x60\s*\(`}} THEN
    CALL _fail(CONCAT('Write a built-in function without backquotes, and a stored one with its schema, in ', in_what));
  END IF;
END
