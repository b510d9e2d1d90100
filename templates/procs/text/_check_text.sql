-- Refuses SQL text that could not stay inside the parentheses that it is written between.
PROCEDURE _check_text(IN in_what TEXT, IN in_text LONGTEXT, IN in_max_bytes INT)
BEGIN
  IF LENGTH(in_text) > in_max_bytes THEN
    CALL _fail(CONCAT('Longer than ', in_max_bytes, ' bytes: ', in_what));
  ELSEIF LOCATE('\0', CAST(in_text AS BINARY)) THEN
    CALL _fail(CONCAT('A NUL character must be written as \\0, in ', in_what));
  ELSEIF IFNULL(_trim(in_text), '') = '' THEN
    CALL _fail(CONCAT('No SQL given for ', in_what));
  ELSEIF _outline(in_text) IS NULL THEN
    CALL _fail(CONCAT('Unbalanced parentheses in ', in_what));
  ELSEIF _mask(in_text) REGEXP '[;?]' THEN
    CALL _fail(CONCAT('Unexpected ', REGEXP_SUBSTR(_mask(in_text), '[;?]'), ' in ', in_what));
  END IF;
END
