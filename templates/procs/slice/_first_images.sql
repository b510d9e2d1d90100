-- Makes fv$first: the first image of each key in a source's log over (in_from, in_to], with its dml_type as fv$w.
PROCEDURE _first_images(IN in_plan_id INT, IN in_position INT, IN in_from BIGINT, IN in_to BIGINT)
BEGIN
  DECLARE v_statement LONGTEXT;
  SELECT {{sql `CREATE TEMPORARY TABLE fv$first (PRIMARY KEY (${key_parts})) ENGINE=InnoDB ROW_FORMAT=DYNAMIC
                IGNORE AS SELECT ${logged_slice_columns}, l.dml_type AS fv$w FROM ${log_table} AS l
                WHERE l.uow_id > ${in_from} AND l.uow_id <= ${in_to} ORDER BY l.uow_id, l.fv$gsn`}}
  INTO v_statement FROM plan_source WHERE plan_id = in_plan_id AND position = in_position;
  CALL _evaluate(v_statement);
END
