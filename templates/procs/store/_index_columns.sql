-- The list of a PRIMARY, UNIQUE or KEY with each alias checked and quoted. One may have a prefix length and a direction.
FUNCTION _index_columns(in_plan_id INT, in_index TEXT, in_list LONGTEXT) RETURNS LONGTEXT
READS SQL DATA
BEGIN
  DECLARE v_item, v_suffix, v_columns LONGTEXT;
  DECLARE v_alias TEXT;
  SET in_list = _split_list(in_list);
  WHILE in_list IS NOT NULL DO
    SET v_item = _head(in_list), in_list = _tail(in_list);
    SET v_suffix = IFNULL(REGEXP_SUBSTR(v_item, {{string `(?i)\s*\(\s*\d+\s*\)(?:\s*(?:ASC|DESC))?$|\s+(?:ASC|DESC)$`}}), '');
    SET v_item = _unquote(LEFT(v_item, CHAR_LENGTH(v_item) - CHAR_LENGTH(v_suffix)));
    SELECT MAX(alias) INTO v_alias FROM plan_column WHERE plan_id = in_plan_id AND stage = 'OUTPUT' AND LOWER(alias) = LOWER(v_item);
    IF v_alias IS NULL THEN
      CALL _fail(CONCAT('Unknown column ', v_item, ' in the index ', in_index));
    END IF;
    SET v_columns = CONCAT_WS(', ', v_columns, CONCAT(_quote(v_alias), v_suffix));
  END WHILE;
  RETURN v_columns;
END
