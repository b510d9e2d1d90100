-- The one table of a view as a table reference that is read in its own order; NULL if the view has more. To spare a
-- sort, the optimizer would follow a secondary index and look up every row, which is several times slower.
FUNCTION _scan_text(in_mview_id INT, in_plan_id INT) RETURNS LONGTEXT
READS SQL DATA
BEGIN
  DECLARE v_schema, v_table, v_indexes TEXT;
  DECLARE v_columns LONGTEXT;
  SELECT MAX(t.table_schema), MAX(t.table_name), IF(COUNT(*) = 1 AND NOT MAX(s.unmerged), MAX(s.used_columns), NULL) INTO v_schema, v_table, v_columns
  FROM mview_table t JOIN plan_source s ON s.plan_id = in_plan_id AND s.position = t.position WHERE t.mview_id = in_mview_id;
  -- An invisible or ignored index cannot be named in a hint.
  SELECT GROUP_CONCAT(_quote(index_name)) INTO v_indexes FROM information_schema.statistics
  WHERE table_schema = v_schema AND table_name = v_table AND seq_in_index = 1 AND index_name <> 'PRIMARY'
    /*!80000 AND is_visible = 'YES' */ /*M! AND ignored = 'NO' */;
  RETURN {{sql `(SELECT ${v_columns} FROM ${_qualify(v_schema, v_table)} IGNORE INDEX FOR GROUP BY (${v_indexes}) IGNORE INDEX FOR ORDER BY (${v_indexes}))`}};
END
