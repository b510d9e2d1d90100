-- Refuses a definition that lacks a part, or whose parts do not go together.
PROCEDURE _check_definition(IN in_mview_id INT)
BEGIN
  DECLARE v_type, v_column, v_grouped, v_over_groups, v_missing TEXT;
  DECLARE v_queries, v_outputs, v_tables, v_first INT;
  SELECT refresh_type INTO v_type FROM mview WHERE mview_id = in_mview_id;
  SELECT SUM(expr_type = 'SELECT'), SUM({{template "isOutput"}} OR expr_type = 'STAR'),
         MIN(IF(expr_type = 'COLUMN', alias, IF(expr_type = 'STAR', expr, NULL))),
         MIN(IF({{template "isResult"}} AND expr_type NOT IN ('COLUMN', 'STAR'), CONCAT(expr_type, ' ', alias), NULL)),
         MIN(IF(expr_type IN ('HAVING', 'EXPRESSION'), CONCAT(expr_type, ' ', alias), NULL))
  INTO v_queries, v_outputs, v_column, v_grouped, v_over_groups FROM mview_expr WHERE mview_id = in_mview_id;
  SELECT COUNT(*), MIN(position), MIN(IF(_table_exists(table_schema, table_name), NULL, CONCAT(table_schema, '.', table_name)))
  INTO v_tables, v_first, v_missing FROM mview_table WHERE mview_id = in_mview_id;

  IF v_type = 'COMPLETE' THEN
    IF NOT IFNULL(v_queries, 0) THEN
      CALL _fail(CONCAT('The view has no query; call set_definition for ', _title(in_mview_id)));
    END IF;
  ELSEIF v_tables = 0 THEN
    CALL _fail(CONCAT('The view has no table; call add_table for ', _title(in_mview_id)));
  ELSEIF v_first <> 0 THEN
    CALL _fail(CONCAT('The first table needs NULL as its join, in ', _title(in_mview_id)));
  ELSEIF v_missing IS NOT NULL THEN
    CALL _fail(CONCAT('The table ', v_missing, ' does not exist, and is read by ', _title(in_mview_id)));
  ELSEIF NOT IFNULL(v_outputs, 0) THEN
    CALL _fail(CONCAT('The view has no column; call add_expr for ', _title(in_mview_id)));
  ELSEIF v_column IS NOT NULL AND v_grouped IS NOT NULL THEN
    CALL _fail(CONCAT('COLUMN ', v_column, ' cannot be mixed with aggregates or groups (', v_grouped, '); make it a GROUP'));
  ELSEIF v_over_groups IS NOT NULL AND v_grouped IS NULL THEN
    CALL _fail(CONCAT(v_over_groups, ' needs a GROUP or an aggregate in ', _title(in_mview_id)));
  END IF;
END
