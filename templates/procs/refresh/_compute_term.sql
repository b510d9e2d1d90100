-- Adds one source's term to fv$delta by way of slices. in_busy is the set of sources that must be rewound for it.
PROCEDURE _compute_term(IN in_mview_id INT, IN in_plan_id INT, IN in_driver INT, IN in_from BIGINT, IN in_to BIGINT,
                        IN in_busy BIGINT UNSIGNED, IN in_netted BOOLEAN)
BEGIN
  DECLARE v_kind, v_alias, v_no_merge TEXT;
  DECLARE v_change, v_columns, v_indexes, v_filter LONGTEXT;
  DECLARE v_sliced BIGINT UNSIGNED;
  SELECT t.join_kind, _quote(t.alias), s.used_columns, s.indexes, IF(s.unmerged, {{template "noMerge"}}, '')
  INTO v_kind, v_alias, v_columns, v_indexes, v_no_merge
  FROM mview_table t JOIN plan_source s ON s.plan_id = in_plan_id AND s.position = t.position WHERE t.mview_id = in_mview_id AND t.position = in_driver;
  SELECT BIT_OR(IF(step = 0 OR in_busy >> position & 1, lineage, 0)), MAX(IF(step = 0, narrowing, NULL)) INTO v_sliced, v_filter
  FROM plan_walk WHERE plan_id = in_plan_id AND driver = in_driver;
  CALL _drop_slices(v_sliced);
  CALL _evaluate({{sql `CREATE TEMPORARY TABLE fv$change (fv$row BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY${v_indexes}) ENGINE=InnoDB ROW_FORMAT=DYNAMIC
                        AS SELECT * FROM ${_change_text(in_plan_id, in_driver, in_from, in_to, in_netted)} AS ${v_alias} WHERE ${v_filter}`}});
  IF @fv$rows > 0 THEN
    CALL _walk(in_mview_id, in_plan_id, in_driver, in_from, in_to, v_sliced & ~(1 << in_driver), in_busy);
    SET v_change = {{sql `(SELECT ${v_columns}, fv$w FROM fv$change${v_no_merge})`}};
    IF v_kind NOT IN ('SEMI', 'ANTI') THEN
      CALL _evaluate(_matched_statement(in_mview_id, in_plan_id, in_driver, v_change, v_sliced));
    END IF;
    IF v_kind IN ('LEFT', 'SEMI', 'ANTI') THEN
      IF in_busy >> in_driver & 1 THEN
        CALL _drop_matched(in_mview_id, in_plan_id, in_driver, in_from);
        CALL _walk(in_mview_id, in_plan_id, in_driver, in_from, in_to, 1 << in_driver, in_busy);
      END IF;
      CALL _run('CREATE TEMPORARY TABLE fv$again LIKE fv$change');
      CALL _write('INSERT INTO fv$again SELECT * FROM fv$change');
      CALL _evaluate(_unmatched_statement(in_mview_id, in_plan_id, in_driver, v_change, {{sql `(SELECT ${v_columns}, fv$w FROM fv$again${v_no_merge})`}}, v_sliced));
    END IF;
  END IF;
  CALL _drop_slices(v_sliced);
END
