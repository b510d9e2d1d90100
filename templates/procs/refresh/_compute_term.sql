-- Adds one source's term to fv$delta. in_busy is the set of sources that must be rewound for it.
PROCEDURE _compute_term(IN in_mview_id INT, IN in_plan_id INT, IN in_driver INT, IN in_from BIGINT, IN in_to BIGINT,
                        IN in_busy BIGINT UNSIGNED, IN in_netted BOOLEAN)
computing: BEGIN
  DECLARE v_change LONGTEXT DEFAULT _change_text(in_plan_id, in_driver, in_from, in_to, in_netted);
  DECLARE v_kind, v_alias TEXT;
  DECLARE v_columns, v_indexes, v_filter LONGTEXT;
  DECLARE v_sliced BIGINT UNSIGNED DEFAULT 0;
  SELECT join_kind, _quote(alias) INTO v_kind, v_alias FROM mview_table WHERE mview_id = in_mview_id AND position = in_driver;
  IF in_busy OR v_kind IN ('LEFT', 'SEMI', 'ANTI') THEN
    SELECT BIT_OR(IF(w.step = 0 OR in_busy >> w.position & 1, w.lineage, 0)), MAX(IF(w.step = 0, w.narrowing, NULL)), MAX(s.used_columns), MAX(s.indexes)
    INTO v_sliced, v_filter, v_columns, v_indexes
    FROM plan_walk w JOIN plan_source s ON s.plan_id = w.plan_id AND s.position = w.driver WHERE w.plan_id = in_plan_id AND w.driver = in_driver;
    CALL _drop_slices(v_sliced);
    CALL _evaluate({{sql `CREATE TEMPORARY TABLE fv$change (fv$row BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY${v_indexes}) ENGINE=InnoDB
                          AS SELECT * FROM ${v_change} AS ${v_alias} WHERE ${v_filter}`}});
    IF @fv$rows = 0 THEN
      DROP TEMPORARY TABLE fv$change;
      LEAVE computing;
    END IF;
    CALL _walk(in_mview_id, in_plan_id, in_driver, in_from, in_to, v_sliced, in_busy);
    SET v_change = {{sql `(SELECT ${v_columns}, fv$w FROM fv$change)`}};
  END IF;
  IF v_kind NOT IN ('SEMI', 'ANTI') THEN
    CALL _evaluate(_matched_statement(in_mview_id, in_plan_id, in_driver, v_change, v_sliced));
  END IF;
  IF v_kind IN ('LEFT', 'SEMI', 'ANTI') THEN
    CALL _evaluate(_unmatched_statement(in_mview_id, in_plan_id, in_driver, v_change, v_sliced));
  END IF;
  IF v_filter IS NOT NULL THEN
    CALL _drop_slices(v_sliced);
  END IF;
END
