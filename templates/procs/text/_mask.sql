-- SQL text with comments blanked, strings filled with ', quoted names filled with ` and other letters beyond ASCII
-- turned into _. Every character keeps its position, so that patterns can find what is outside the quotes.
FUNCTION _mask(in_text LONGTEXT) RETURNS LONGTEXT
DETERMINISTIC NO SQL
BEGIN
  DECLARE c_piece TEXT DEFAULT CONCAT({{string `(?s)^(?:[^'"\x60#/-]++|'(?:[^'\\]++|\\.)*+'|"(?:[^"\\]++|\\.)*+"|\x60[^\x60]*+\x60`}},
                                      {{string `|(?:#|--(?=[\x00-\x20]|$))[^\n]*+|/\*(?:[^*]++|\*(?!/))*+\*/|/(?!\*)|-)`}});
  DECLARE v_masked, v_piece, v_window LONGTEXT DEFAULT '';
  DECLARE v_at INT DEFAULT 1;
  DECLARE v_length INT DEFAULT CHAR_LENGTH(in_text);
  WHILE v_at <= v_length DO
    -- Matching in a short window keeps the time linear in a long list of literals.
    SET v_piece = REGEXP_SUBSTR(v_window, c_piece);
    IF IFNULL(CHAR_LENGTH(v_piece), 0) NOT BETWEEN 1 AND CHAR_LENGTH(v_window) - 3 THEN
      SET v_window = SUBSTRING(in_text, v_at), v_piece = REGEXP_SUBSTR(v_window, c_piece);
      SET v_window = LEFT(v_window, CHAR_LENGTH(v_piece) + 1000);
    END IF;
    IF IFNULL(CHAR_LENGTH(v_piece), 0) = 0 THEN
      CALL _fail(CONCAT('Unclosed quote or comment at: ', SUBSTRING(in_text, v_at, 80)));
    ELSEIF v_piece LIKE '/*!%' OR v_piece LIKE '/*M!%' THEN
      CALL _fail(CONCAT('A view cannot hold an executable comment: ', v_piece));
    END IF;
    SET v_masked = CONCAT(v_masked, CASE
          WHEN LEFT(v_piece, 1) IN ('''', '"') THEN REPEAT('''', CHAR_LENGTH(v_piece))
          WHEN LEFT(v_piece, 1) = '`' THEN REPEAT('`', CHAR_LENGTH(v_piece))
          WHEN LEFT(v_piece, 1) = '#' OR LEFT(v_piece, 2) IN ('--', '/*') THEN SPACE(CHAR_LENGTH(v_piece))
          ELSE REGEXP_REPLACE(v_piece, {{string `[^\x00-\x7f]`}}, '_') END),
        v_at = v_at + CHAR_LENGTH(v_piece), v_window = SUBSTRING(v_window, CHAR_LENGTH(v_piece) + 1);
  END WHILE;
  RETURN v_masked;
END
