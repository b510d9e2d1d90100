-- An expression with each schema.alias.column cut to alias.column, since a log or a slice will stand behind the alias.
FUNCTION _without_schemas(in_expr LONGTEXT) RETURNS LONGTEXT
DETERMINISTIC NO SQL
BEGIN
  DECLARE c_schema TEXT DEFAULT {{string `(?<![\w$\x60.])[\w$\x60]++\s*+\.\s*+(?=[\w$\x60]++\s*+\.\s*+[\w$\x60*])`}};
  DECLARE v_masked LONGTEXT DEFAULT _mask(in_expr);
  DECLARE v_at INT DEFAULT REGEXP_INSTR(v_masked, c_schema);
  DECLARE v_length INT;
  WHILE v_at > 0 DO
    SET v_length = CHAR_LENGTH(REGEXP_SUBSTR(v_masked, c_schema));
    SET in_expr = INSERT(in_expr, v_at, v_length, ''), v_masked = INSERT(v_masked, v_at, v_length, ''), v_at = REGEXP_INSTR(v_masked, c_schema);
  END WHILE;
  RETURN in_expr;
END
