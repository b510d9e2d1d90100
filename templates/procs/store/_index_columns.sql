-- The list of a PRIMARY, UNIQUE or KEY with each alias checked and quoted. One may have a prefix length and a direction.
-- If in_may_cut, a column that is too long gets a prefix.
FUNCTION _index_columns(in_plan_id INT, in_index TEXT, in_list LONGTEXT, in_may_cut BOOLEAN) RETURNS LONGTEXT
READS SQL DATA
BEGIN
  DECLARE v_item, v_suffix, v_columns LONGTEXT;
  DECLARE v_alias, v_cut TEXT;
  DECLARE v_budget INT;
  SET in_list = _split_list(in_list);
  SET v_budget = ({{template "indexBytes"}} - 512) DIV (LENGTH(in_list) - LENGTH(REPLACE(in_list, '\0', '')));
  WHILE in_list IS NOT NULL DO
    SET v_item = _head(in_list), in_list = _tail(in_list);
    SET v_suffix = IFNULL(REGEXP_SUBSTR(v_item, {{string `(?i)\s*\(\s*\d+\s*\)(?:\s*(?:ASC|DESC))?$|\s+(?:ASC|DESC)$`}}), '');
    SET v_item = _unquote(LEFT(v_item, CHAR_LENGTH(v_item) - CHAR_LENGTH(v_suffix)));
    SELECT MAX(alias), MAX(_index_part(alias, data_type, key_bytes, v_budget)) INTO v_alias, v_cut
    FROM plan_column WHERE plan_id = in_plan_id AND stage = 'OUTPUT' AND LOWER(alias) = LOWER(v_item);
    IF v_alias IS NULL THEN
      CALL _fail(CONCAT('Unknown column ', v_item, ' in the index ', in_index));
    END IF;
    SET v_columns = CONCAT_WS(', ', v_columns, CONCAT(IF(in_may_cut AND v_suffix NOT LIKE '%(%', IFNULL(v_cut, _quote(v_alias)), _quote(v_alias)), v_suffix));
  END WHILE;
  RETURN v_columns;
END
