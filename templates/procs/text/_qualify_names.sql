-- A query with a schema written before its unqualified tables and stored functions. Inside a routine, the default
-- schema is the routine's.
FUNCTION _qualify_names(in_query LONGTEXT, in_schema TEXT) RETURNS LONGTEXT
READS SQL DATA
BEGIN
  DECLARE v_masked LONGBLOB DEFAULT _mask(in_query);
  DECLARE v_result, v_ahead, v_token, v_word, v_name, v_previous LONGTEXT DEFAULT '';
  -- The clause that each open parenthesis is in: Select list, From, With, or another. The innermost is first.
  DECLARE v_clauses TEXT DEFAULT '-';
  -- Common table expressions as NUL, depth, colon, name, NUL; and those whose own body is still being read.
  DECLARE v_ctes, v_open_ctes LONGTEXT DEFAULT '';
  DECLARE v_recursive, v_wants_table, v_qualify BOOLEAN DEFAULT FALSE;
  DECLARE v_at, v_copied INT DEFAULT 1;
  DECLARE v_depth TEXT;
  WHILE v_at <= LENGTH(v_masked) DO
    SET v_ahead = SUBSTRING(v_masked, v_at, 400);
    SET v_token = REGEXP_SUBSTR(v_ahead, {{string `(?s)^(?:\s+|[\w$]+|\x60+|'+|.)`}}), v_word = UPPER(v_token);
    SET v_ahead = LEFT(REGEXP_REPLACE(SUBSTRING(v_ahead, LENGTH(v_token) + 1), {{string `^\s+`}}, ''), 1);
    SET v_depth = CONCAT('\0', LENGTH(v_clauses), ':'), v_qualify = FALSE;
    IF v_token NOT REGEXP {{string `^\s`}} THEN
      IF v_token = '(' THEN
        SET v_clauses = CONCAT(IF(v_wants_table, 'F', '-'), v_clauses);
      ELSEIF v_token = ')' THEN
        SET v_ctes = SUBSTRING_INDEX(v_ctes, v_depth, 1), v_clauses = SUBSTRING(v_clauses, 2), v_wants_table = FALSE;
      ELSEIF v_previous = '.' THEN
        SET v_word = '';
      ELSEIF v_word IN ('SELECT', ',') AND v_clauses LIKE 'W%' THEN
        IF LOCATE(v_depth, v_open_ctes) THEN
          SET v_ctes = CONCAT(v_ctes, SUBSTRING(v_open_ctes, LOCATE(v_depth, v_open_ctes))),
              v_open_ctes = SUBSTRING_INDEX(v_open_ctes, v_depth, 1);
        END IF;
        SET v_clauses = INSERT(v_clauses, 1, 1, IF(v_word = ',', 'W', 'S'));
      ELSEIF v_word IN ('SELECT', 'WHERE', 'HAVING', 'WINDOW', 'LIMIT', 'UNION', 'EXCEPT', 'INTERSECT')
          OR v_word IN ('GROUP', 'ORDER') AND v_previous <> 'FOR' THEN
        SET v_clauses = INSERT(v_clauses, 1, 1, IF(v_word = 'SELECT', 'S', '-')), v_wants_table = FALSE;
      ELSEIF v_word = 'WITH' AND (v_previous IN ('', '(')) THEN
        SET v_clauses = INSERT(v_clauses, 1, 1, 'W'), v_recursive = FALSE, v_wants_table = FALSE;
      ELSEIF v_word = 'RECURSIVE' THEN
        SET v_recursive = TRUE;
      ELSEIF v_word = 'FROM' AND v_clauses LIKE 'S%' OR v_word = 'TABLE'
          OR v_word IN ('JOIN', 'STRAIGHT_JOIN', ',') AND v_clauses LIKE 'F%' AND v_previous <> 'FOR' THEN
        SET v_clauses = INSERT(v_clauses, 1, 1, 'F'), v_wants_table = TRUE;
      ELSEIF v_token REGEXP {{string `^[\w$\x60]`}} THEN
        SET v_name = LOWER(_unquote(SUBSTRING(in_query, v_at, LENGTH(v_token))));
        IF v_clauses LIKE 'W%' AND v_previous IN ('WITH', 'RECURSIVE', ',') THEN
          IF v_recursive THEN
            SET v_ctes = CONCAT(v_ctes, v_depth, v_name, '\0');
          ELSE
            SET v_open_ctes = CONCAT(v_open_ctes, v_depth, v_name, '\0');
          END IF;
        ELSEIF v_wants_table THEN
          SET v_qualify = v_ahead NOT IN ('.', '(') AND v_word NOT IN ('DUAL', 'LATERAL', 'VALUES')
                          AND NOT LOCATE(CONCAT(':', v_name, '\0'), v_ctes), v_wants_table = v_word = 'LATERAL';
        ELSEIF v_ahead = '(' THEN
          SELECT COUNT(*) > 0 INTO v_qualify FROM information_schema.routines
          WHERE routine_schema = in_schema AND routine_type = 'FUNCTION' AND LOWER(routine_name) = v_name;
        END IF;
      END IF;
      SET v_previous = v_word;
    END IF;
    IF v_qualify THEN
      SET v_result = CONCAT(v_result, SUBSTRING(in_query, v_copied, v_at - v_copied), _quote(in_schema), '.'), v_copied = v_at;
    END IF;
    SET v_at = v_at + LENGTH(v_token);
  END WHILE;
  RETURN CONCAT(v_result, SUBSTRING(in_query, v_copied));
END
