-- Runs a phase over a temporary table in the order of its key fv$row, with a commit for each chunk.
PROCEDURE _run_in_chunks(IN in_plan_id INT, IN in_phase TEXT, IN in_staging TEXT, IN in_source TEXT)
BEGIN
  DECLARE c_chunk INT DEFAULT {{template "chunkRows"}};
  DECLARE v_after TEXT DEFAULT 'TRUE';
  DECLARE v_last TEXT;
  DECLARE v_rows BIGINT DEFAULT 0;
  REPEAT
    CALL _run({{sql `SELECT COUNT(*), ${IF(in_source = 'fv$net', 'CONCAT(''0x'', HEX(MAX(fv$row)))', 'CONCAT(MAX(fv$row))')} INTO @fv$n, @fv$last
                     FROM (SELECT fv$row FROM ${in_source} WHERE ${v_after} ORDER BY fv$row LIMIT ${c_chunk}) AS chunk`}});
    SET v_last = @fv$last, v_rows = v_rows + @fv$n;
    IF v_last IS NOT NULL THEN
      DROP TEMPORARY TABLE IF EXISTS fv$turns;
      CALL _run_phases(in_plan_id, in_phase, in_staging, {{sql `${v_after} AND fv$row <= ${v_last}`}});
      CALL _begin();
    END IF;
    SET v_after = {{sql `fv$row > ${v_last}`}};
  UNTIL v_last IS NULL END REPEAT;
  UPDATE plan SET built_rows = v_rows WHERE plan_id = in_plan_id;
END
