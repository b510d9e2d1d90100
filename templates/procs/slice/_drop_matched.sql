-- Takes out of a slice the rows that match a row of the optional driver which has not changed since in_from. They can
-- neither lose their last match nor gain their first, so their other matches, however many, need not be sliced.
PROCEDURE _drop_matched(IN in_mview_id INT, IN in_plan_id INT, IN in_driver INT, IN in_from BIGINT)
dropping: BEGIN
  DECLARE v_parent_slice, v_parent_alias, v_alias, v_log, v_key, v_key_columns TEXT;
  DECLARE v_source, v_logged, v_indexes, v_condition, v_list, v_picks LONGTEXT;
  DECLARE v_read_at BIGINT;
  SELECT MAX(CONCAT('fv$slice', w.parent)), MAX(_quote(p.alias)) INTO v_parent_slice, v_parent_alias
  FROM plan_walk w JOIN mview_table p ON p.mview_id = in_mview_id AND p.position = w.parent
  WHERE w.plan_id = in_plan_id AND w.driver = in_driver AND w.decides;
  SELECT _quote(t.alias), s.log_table, s.key_parts, s.key_columns, s.logged_slice_columns, s.indexes, s.match_condition,
         _source_text(t.table_schema, t.table_name, s.slice_columns, NULL)
  INTO v_alias, v_log, v_key, v_key_columns, v_logged, v_indexes, v_condition, v_source
  FROM mview_table t JOIN plan_source s ON s.plan_id = in_plan_id AND s.position = t.position WHERE t.mview_id = in_mview_id AND t.position = in_driver;
  IF v_parent_slice IS NULL OR v_key IS NULL THEN
    LEAVE dropping;
  END IF;

  SET v_list = _split_list(v_key_columns);
  WHILE v_list IS NOT NULL DO
    SET v_picks = CONCAT_WS(', ', v_picks,
          {{sql `(SELECT ${v_alias}.${_head(v_list)} FROM ${v_source} AS ${v_alias} WHERE ${v_condition} LIMIT 1) AS ${_head(v_list)}`}}),
        v_list = _tail(v_list);
  END WHILE;
  CALL _evaluate({{sql `
    CREATE TEMPORARY TABLE fv$again (PRIMARY KEY (${v_key})${v_indexes}) ENGINE=InnoDB ROW_FORMAT=DYNAMIC AS SELECT ${v_logged} FROM ${v_log} LIMIT 0`}});
  CALL _evaluate({{sql `
    INSERT IGNORE INTO fv$again SELECT found.*
    FROM (SELECT ${v_picks} FROM (SELECT * FROM ${v_parent_slice}) AS ${v_parent_alias} LIMIT 9223372036854775807) AS picked
    JOIN ${v_source} AS found USING (${v_key_columns})`}});
  CALL _watermark(v_read_at);
  CALL _first_images(in_plan_id, in_driver, in_from, v_read_at);
  CALL _put_first_images(in_plan_id, in_driver, 'fv$again', 'TRUE');
  CALL _evaluate({{sql `DELETE ${v_parent_alias} FROM ${v_parent_slice} AS ${v_parent_alias} JOIN fv$again AS ${v_alias} ON ${v_condition}`}});
  DROP TEMPORARY TABLE fv$first, fv$again;
END
