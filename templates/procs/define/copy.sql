-- Registers a disabled view with another's definition, though not its options. Leaves the id in LAST_INSERT_ID().
PROCEDURE copy(IN in_mview_id BIGINT, IN in_schema TEXT, IN in_name TEXT)
BEGIN
  DECLARE v_type TEXT;
  DECLARE v_copy_id, v_from_id, v_to_id INT;
  DECLARE v_helper_id INT DEFAULT 0;
  {{template "enter"}}
  CALL _lock(in_mview_id);
  CALL _check_view_name(in_schema, in_name, FALSE);
  SELECT refresh_type INTO v_type FROM mview WHERE mview_id = in_mview_id;
  CALL _register(_fold(in_schema), _fold(in_name), v_type, 'VIEW', v_copy_id);
  SET v_from_id = in_mview_id, v_to_id = v_copy_id;
  WHILE v_from_id IS NOT NULL DO
    INSERT INTO mview_expr (mview_id, position, expr_type, expr, alias, hidden)
    SELECT v_to_id, position, expr_type, expr, alias, hidden FROM mview_expr WHERE mview_id = v_from_id AND part = 0;
    INSERT INTO mview_table
    SELECT v_to_id, position, table_schema, table_name, alias, join_kind, join_on, join_using, log_id, source_mview_id
    FROM mview_table WHERE mview_id = v_from_id;
    SELECT MIN(mview_id) INTO v_helper_id FROM mview WHERE owner_id = in_mview_id AND mview_id > v_helper_id;
    SET v_from_id = v_helper_id;
    IF v_from_id IS NOT NULL THEN
      -- Until all are copied, next_name holds the id of a helper's original.
      CALL _register(NULL, v_from_id, 'INCREMENTAL', 'HELPER', v_to_id);
      UPDATE mview SET owner_id = v_copy_id WHERE mview_id = v_to_id;
    END IF;
  END WHILE;
  UPDATE mview reader JOIN mview_table t ON t.mview_id = reader.mview_id
  JOIN mview helper ON helper.owner_id = v_copy_id AND helper.next_name = t.source_mview_id
  SET t.source_mview_id = helper.mview_id, t.table_name = helper.mview_name
  WHERE reader.mview_id >= v_copy_id AND v_copy_id IN (reader.mview_id, reader.owner_id);
  UPDATE mview SET next_name = NULL WHERE owner_id = v_copy_id;
  SET @fv$last_insert_id = v_copy_id;
  CALL _leave();
END
