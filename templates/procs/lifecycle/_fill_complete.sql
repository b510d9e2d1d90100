-- Runs the query of a COMPLETE view into a temporary table, which is not in the binlog, then copies that in chunks.
PROCEDURE _fill_complete(IN in_mview_id INT, IN in_plan_id INT, IN in_staging TEXT)
BEGIN
  DECLARE v_marker TEXT;
  DECLARE v_primary, v_names LONGTEXT;
  SELECT marker INTO v_marker FROM plan WHERE plan_id = in_plan_id;
  CALL _evaluate({{sql `CREATE TEMPORARY TABLE fv$delta (fv$row BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY) ENGINE=InnoDB AS ${get_sql(in_mview_id)}`}});
  CALL _run({{sql `CREATE TABLE ${in_staging} (PRIMARY KEY (fv$row)) ENGINE=InnoDB ROW_FORMAT=DYNAMIC AS SELECT * FROM fv$delta LIMIT 0`}});
  CALL _begin();
  CALL _plan_complete(in_plan_id, DATABASE(), in_staging);
  SELECT GROUP_CONCAT(_quote(alias) ORDER BY n SEPARATOR ', ') INTO v_names FROM plan_column WHERE plan_id = in_plan_id;
  CALL _add_step(in_plan_id, 'ADD', {{sql `INSERT INTO <<view>> (fv$row, ${v_names}) SELECT * FROM fv$delta WHERE <<range>>`}});

  SET v_primary = _primary_columns(in_mview_id, in_plan_id);
  CALL _run({{sql `ALTER TABLE ${in_staging} MODIFY fv$row BIGINT NOT NULL DEFAULT 0 INVISIBLE COMMENT '${v_marker}'
                   ${IFNULL(CONCAT(', DROP PRIMARY KEY, ADD PRIMARY KEY (', v_primary, ')'), '')}`}});
  CALL _begin();
  CALL _run_in_chunks(in_plan_id, 'ADD', in_staging, 'fv$delta');
END
