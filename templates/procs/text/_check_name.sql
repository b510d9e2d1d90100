-- Refuses what cannot be the name of a schema, table, column or index.
PROCEDURE _check_name(IN in_what TEXT, IN in_name LONGTEXT)
BEGIN
  DECLARE v_cause TEXT DEFAULT CASE
    WHEN IFNULL(CHAR_LENGTH(in_name), 0) = 0 THEN 'is empty'
    WHEN CHAR_LENGTH(in_name) > 64 THEN 'is longer than 64 characters'
    WHEN in_name REGEXP {{string `[ \t\r\n]\z`}} THEN 'ends in a space'
    WHEN in_name REGEXP {{string `[^\x{1}-\x{ffff}]`}} THEN 'holds a character that names cannot hold'
    WHEN LOWER(in_name) LIKE 'fv$%' THEN 'starts with the reserved fv$' END;
  IF v_cause IS NOT NULL THEN
    CALL _fail(CONCAT('The ', in_what, ' ', v_cause, ': ', IFNULL(in_name, 'NULL')));
  END IF;
END
