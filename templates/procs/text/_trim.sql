-- SQL text without the space and comments around it, so that no comment can swallow what is written after it.
FUNCTION _trim(in_text LONGTEXT) RETURNS LONGTEXT
DETERMINISTIC NO SQL
BEGIN
  DECLARE v_masked LONGTEXT DEFAULT REPLACE(REPLACE(REPLACE(_mask(in_text), '\n', ' '), '\r', ' '), '\t', ' ');
  RETURN SUBSTRING(in_text, CHAR_LENGTH(v_masked) - CHAR_LENGTH(LTRIM(v_masked)) + 1, CHAR_LENGTH(TRIM(v_masked)));
END
