-- The parts of a condition that must each be true, each followed by a NUL. Where in doubt it does not split.
FUNCTION _conjuncts(in_condition LONGTEXT) RETURNS LONGTEXT
DETERMINISTIC NO SQL
BEGIN
  DECLARE c_word TEXT DEFAULT {{string `(?i)&&|(?<![a-z_$.])(?:BETWEEN|CASE)(?![\w$])|(?<![\w$.])AND(?![\w$])`}};
  DECLARE v_queue LONGTEXT DEFAULT CONCAT(in_condition, '\0');
  DECLARE v_done, v_text, v_outline, v_word LONGTEXT DEFAULT '';
  DECLARE v_at INT;
  WHILE v_queue IS NOT NULL DO
    SET v_text = _trim(_head(v_queue)), v_queue = _tail(v_queue), v_outline = _outline(v_text);
    SET v_word = IF(v_outline REGEXP {{string `(?i)\|\||(?<![a-z_$])X?OR(?![\w$])`}}, NULL, UPPER(REGEXP_SUBSTR(v_outline, c_word)));
    SET v_at = REGEXP_INSTR(v_outline, c_word);
    -- The first AND after a BETWEEN is the BETWEEN's own.
    WHILE v_word = 'BETWEEN' DO
      SET v_outline = INSERT(v_outline, v_at, 1, '_'), v_at = REGEXP_INSTR(v_outline, c_word);
      IF UPPER(REGEXP_SUBSTR(v_outline, c_word)) <=> 'AND' THEN
        SET v_outline = INSERT(v_outline, v_at, 1, '_');
        SET v_word = UPPER(REGEXP_SUBSTR(v_outline, c_word)), v_at = REGEXP_INSTR(v_outline, c_word);
      ELSE
        SET v_word = NULL;
      END IF;
    END WHILE;
    IF v_outline REGEXP {{string `^\(~*+\)$`}} THEN
      SET v_queue = CONCAT(SUBSTRING(v_text, 2, CHAR_LENGTH(v_text) - 2), '\0', IFNULL(v_queue, ''));
    ELSEIF v_word IN ('AND', '&&') THEN
      SET v_queue = CONCAT(LEFT(v_text, v_at - 1), '\0', SUBSTRING(v_text, v_at + CHAR_LENGTH(v_word)), '\0', IFNULL(v_queue, ''));
    ELSE
      SET v_done = CONCAT(v_done, v_text, '\0');
    END IF;
  END WHILE;
  RETURN v_done;
END
