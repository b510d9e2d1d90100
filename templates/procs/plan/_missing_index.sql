-- The columns of an index that would find a source's rows from a neighbour's; NULL if there is one, or no use for one.
FUNCTION _missing_index(in_mview_id INT, in_plan_id INT, in_position INT, in_neighbour INT) RETURNS TEXT
READS SQL DATA
BEGIN
  DECLARE v_schema, v_table, v_alias, v_parts TEXT;
  DECLARE v_edge LONGTEXT;
  DECLARE v_indexes INT;
  SELECT GROUP_CONCAT(conjunct SEPARATOR ' ') INTO v_edge FROM plan_conjunct
  WHERE plan_id = in_plan_id AND names = (1 << in_position | 1 << in_neighbour) AND in_position <> in_neighbour;
  IF v_edge IS NULL THEN
    RETURN NULL;
  END IF;
  SELECT table_schema, table_name, alias INTO v_schema, v_table, v_alias FROM mview_table WHERE mview_id = in_mview_id AND position = in_position;
  SELECT COUNT(*) INTO v_indexes FROM information_schema.statistics
  WHERE table_schema = v_schema AND table_name = v_table AND seq_in_index = 1 AND _names_column(v_edge, v_alias, column_name);
  SELECT SUBSTRING_INDEX(GROUP_CONCAT(_index_part(column_name, data_type, key_bytes, 768) ORDER BY ordinal SEPARATOR ',\t'), ',\t', 3) INTO v_parts
  FROM plan_used WHERE plan_id = in_plan_id AND position = in_position AND _names_column(v_edge, v_alias, column_name);
  RETURN IF(v_indexes, NULL, REPLACE(v_parts, ',\t', ', '));
END
