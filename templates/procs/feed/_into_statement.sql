-- The statement that copies rows shaped like a view's log, its mark "source", to the view's target; NULL if it has
-- none. Refuses a target that could not hold the feed.
FUNCTION _into_statement(in_mview_id INT, in_plan_id INT) RETURNS LONGTEXT
READS SQL DATA
BEGIN
  DECLARE v_schema, v_table, v_missing TEXT;
  DECLARE v_present, v_columns, v_values LONGTEXT;
  DECLARE v_trims BOOLEAN;
  DECLARE v_transactional INT;
  SELECT into_schema, into_table, retention IS NOT NULL INTO v_schema, v_table, v_trims FROM mview_option WHERE mview_id = in_mview_id;
  IF v_table IS NULL THEN
    RETURN NULL;
  END IF;
  SELECT MAX(engine <=> 'InnoDB') INTO v_transactional FROM information_schema.tables WHERE table_schema = v_schema AND table_name = v_table;
  SELECT GROUP_CONCAT(LOWER(_quote(column_name))) INTO v_present FROM information_schema.columns WHERE table_schema = v_schema AND table_name = v_table;
  SELECT GROUP_CONCAT(IF(LOCATE(LOWER(_quote(name)), v_present), _quote(name), NULL) ORDER BY n SEPARATOR ', '),
         GROUP_CONCAT(IF(LOCATE(LOWER(_quote(name)), v_present), value, NULL) ORDER BY n SEPARATOR ', '),
         MIN(IF(needed AND NOT LOCATE(LOWER(_quote(name)), v_present), name, NULL))
  INTO v_columns, v_values, v_missing FROM (
    SELECT n, IF(LOWER(alias) IN ('commit_time', 'mview_id'), CONCAT('fv$own$', alias), _log_column(alias)) AS name,
           _quote(_log_column(alias)) AS value, TRUE AS needed
    FROM plan_column WHERE plan_id = in_plan_id AND stage = 'OUTPUT'
    UNION ALL SELECT -1, 'dml_type', 'dml_type', TRUE
    UNION ALL SELECT -2, 'uow_id', 'uow_id', v_trims
    UNION ALL SELECT -3, 'commit_time', 'fv$commit_time', FALSE
    UNION ALL SELECT -4, 'mview_id', CONCAT(in_mview_id), v_trims) wanted;
  IF v_transactional IS NULL THEN
    CALL _fail(CONCAT('The target table does not exist: ', v_schema, '.', v_table));
  ELSEIF NOT v_transactional OR get_id(v_schema, v_table) IS NOT NULL THEN
    CALL _fail(CONCAT('The target must be an InnoDB table of your own: ', v_schema, '.', v_table));
  ELSEIF v_missing IS NOT NULL THEN
    CALL _fail(CONCAT('The target needs a column ', v_missing, ': ', v_schema, '.', v_table));
  END IF;
  RETURN {{sql `INSERT INTO ${_qualify(v_schema, v_table)} (${v_columns}) SELECT ${v_values} FROM <<source>>`}};
END
