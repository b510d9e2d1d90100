-- _mask, with all that is inside parentheses turned into ~ as well. NULL if the parentheses do not pair up.
FUNCTION _outline(in_text LONGTEXT) RETURNS LONGTEXT
DETERMINISTIC NO SQL
BEGIN
  DECLARE v_masked LONGBLOB DEFAULT _mask(in_text);
  DECLARE v_outline LONGTEXT DEFAULT '';
  DECLARE v_at, v_depth INT DEFAULT 0;
  DECLARE v_open, v_close, v_next INT;
  each_parenthesis: LOOP
    SET v_open = NULLIF(LOCATE('(', v_masked, v_at + 1), 0), v_close = NULLIF(LOCATE(')', v_masked, v_at + 1), 0);
    SET v_next = COALESCE(LEAST(v_open, v_close), v_open, v_close);
    IF v_next IS NULL THEN
      RETURN IF(v_depth = 0, CONCAT(v_outline, CONVERT(SUBSTRING(v_masked, v_at + 1) USING utf8mb4) COLLATE utf8mb4_bin), NULL);
    END IF;
    SET v_depth = v_depth + IF(v_next <=> v_open, 1, -1);
    IF v_depth < 0 THEN
      RETURN NULL;
    ELSEIF v_depth = 0 THEN
      SET v_outline = CONCAT(RPAD(v_outline, v_next - 1, '~'), ')');
    ELSEIF v_depth = 1 AND v_next = v_open THEN
      SET v_outline = CONCAT(v_outline, CONVERT(SUBSTRING(v_masked, v_at + 1, v_next - v_at) USING utf8mb4) COLLATE utf8mb4_bin);
    END IF;
    SET v_at = v_next;
  END LOOP;
END
