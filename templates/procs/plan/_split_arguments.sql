-- Records the parts of "[DISTINCT] arguments [ORDER BY keys] [SEPARATOR text]", and that text over a side table b.
PROCEDURE _split_arguments(IN in_plan_id INT, IN in_n INT, IN in_text LONGTEXT)
BEGIN
  DECLARE c_order TEXT DEFAULT {{string `(?i)(?<![\w$.])ORDER\s+BY(?![\w$])`}};
  DECLARE v_outline LONGTEXT DEFAULT _outline(in_text);
  DECLARE v_start INT DEFAULT IF(v_outline REGEXP {{string `(?i)^DISTINCT(?![\w$])`}}, 9, 1);
  DECLARE v_end INT DEFAULT IFNULL(NULLIF(REGEXP_INSTR(v_outline, {{string `(?i)(?<![\w$.])SEPARATOR(?![\w$])`}}), 0), CHAR_LENGTH(in_text) + 1);
  DECLARE v_order INT DEFAULT IFNULL(NULLIF(REGEXP_INSTR(v_outline, c_order), 0), v_end);
  DECLARE v_keys_at INT DEFAULT v_order + CHAR_LENGTH(REGEXP_SUBSTR(v_outline, c_order));
  DECLARE v_list LONGTEXT DEFAULT _split_list(SUBSTRING(in_text, v_start, v_order - v_start));
  DECLARE v_arguments, v_keys, v_item LONGTEXT;
  DECLARE v_direction TEXT;
  DECLARE v_parts, v_part INT DEFAULT 0;
  IF v_outline REGEXP {{string `(?i)(?<![\w$.])LIMIT(?![\w$])`}} THEN
    CALL _fail(CONCAT('LIMIT cannot be in an INCREMENTAL aggregate: ', in_text));
  END IF;
  WHILE v_list IS NOT NULL DO
    SET v_parts = v_parts + 1, v_arguments = CONCAT_WS(', ', v_arguments, CONCAT('b.v', v_parts));
    INSERT INTO plan_column (plan_id, stage, n, part, expr_type, expr) VALUES (in_plan_id, 'ARGUMENT', in_n, v_parts, 'VALUE', _head(v_list));
    SET v_list = _tail(v_list);
  END WHILE;

  SET v_list = IF(v_order < v_end, _split_list(SUBSTRING(in_text, v_keys_at, v_end - v_keys_at)), NULL);
  WHILE v_list IS NOT NULL DO
    SET v_item = _head(v_list), v_list = _tail(v_list);
    SET v_direction = IFNULL(REGEXP_SUBSTR(_mask(v_item), {{string `(?i)(?<![\w$.])(?:ASC|DESC)$`}}), '');
    SET v_item = _trim(LEFT(v_item, CHAR_LENGTH(v_item) - CHAR_LENGTH(v_direction)));
    SELECT MIN(part) INTO v_part FROM plan_column
    WHERE plan_id = in_plan_id AND stage = 'ARGUMENT' AND n = in_n AND IF(v_item REGEXP '^[0-9]+$', CONCAT(part) = v_item, expr = v_item);
    IF v_part IS NULL THEN
      SET v_parts = v_parts + 1, v_part = v_parts;
      INSERT INTO plan_column (plan_id, stage, n, part, expr_type, expr) VALUES (in_plan_id, 'ARGUMENT', in_n, v_part, 'SORT', v_item);
    END IF;
    SET v_keys = CONCAT_WS(', ', v_keys, CONCAT('b.v', v_part, ' ', v_direction));
  END WHILE;

  UPDATE plan_column
  SET arguments = CONCAT_WS(' ', IF(v_start > 1, 'DISTINCT', NULL), v_arguments, CONCAT('ORDER BY ', v_keys), SUBSTRING(in_text, v_end))
  WHERE plan_id = in_plan_id AND stage = 'RESULT' AND n = in_n;
END
