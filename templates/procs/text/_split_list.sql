-- The items of a comma-separated list of SQL, each followed by a NUL. _head and _tail take such a list apart.
FUNCTION _split_list(in_text LONGTEXT) RETURNS LONGTEXT
DETERMINISTIC NO SQL
BEGIN
  DECLARE v_outline LONGTEXT DEFAULT CONCAT(_outline(in_text), ',');
  DECLARE v_items LONGTEXT DEFAULT '';
  DECLARE v_at INT DEFAULT 1;
  DECLARE v_comma INT DEFAULT LOCATE(',', v_outline);
  WHILE v_comma > 0 DO
    SET v_items = CONCAT(v_items, _trim(SUBSTRING(in_text, v_at, v_comma - v_at)), '\0'), v_at = v_comma + 1;
    SET v_comma = LOCATE(',', v_outline, v_at);
  END WHILE;
  RETURN v_items;
END
