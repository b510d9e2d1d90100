-- Adds a logged table, or another view, to an INCREMENTAL view. in_join is NULL for the first. For the others it is
-- [INNER | LEFT] ON condition, [INNER | LEFT] USING (columns), CROSS, SEMI ON condition (EXISTS), ANTI ON condition
-- (NOT EXISTS) or, for all of them, UNION ALL. Tables are joined in the order added.
PROCEDURE add_table(IN in_mview_id BIGINT, IN in_schema TEXT, IN in_table TEXT, IN in_alias TEXT, IN in_join LONGTEXT)
BEGIN
  DECLARE v_title TEXT DEFAULT CONCAT(IFNULL(in_schema, 'NULL'), '.', IFNULL(in_table, 'NULL'));
  DECLARE v_source_id, v_log_id INT;
  DECLARE v_remote BOOLEAN;
  {{template "enter"}}
  CALL _edit(in_mview_id, 'INCREMENTAL');
  SET v_source_id = get_id(in_schema, in_table);
  IF v_source_id IS NULL THEN
    SELECT MAX(log_id), MAX(is_remote) INTO v_log_id, v_remote FROM mvlogs
    WHERE table_schema = _fold(in_schema) AND table_name = _fold(in_table);
    IF v_remote THEN
      CALL _fail(CONCAT('The log comes from another server, so a view here cannot read its table: ', v_title));
    ELSEIF NOT _table_exists(in_schema, in_table) THEN
      CALL _fail(CONCAT('The table does not exist: ', v_title));
    ELSEIF v_log_id IS NULL THEN
      CALL _fail(CONCAT('The table has no change log; call create_mvlog for ', v_title));
    END IF;
  END IF;
  CALL _add_source(in_mview_id, _fold(in_schema), _fold(in_table), IFNULL(in_alias, in_table), in_join, v_log_id, v_source_id);
  CALL _leave();
END
