-- Plans fv$net: the rows of the view's table that come or go, with one weight for all copies of a row, keyed by a
-- digest of their bytes. They come from fv$delta in a view without groups, else from fv$out. The copies that
-- remain, fv$rows, cannot be negative: if the view lacks a row that is to go, the refresh fails over to a rebuild.
PROCEDURE _plan_changed_rows(IN in_plan_id INT, IN in_shape TEXT)
BEGIN
  DECLARE v_columns, v_names, v_parts LONGTEXT;
  SELECT GROUP_CONCAT(_column_clause(CONCAT('c', n), _roomy(expr, data_type, definition, key_bytes), TRUE) ORDER BY n SEPARATOR ', '), GROUP_CONCAT('c', n ORDER BY n SEPARATOR ', '),
         GROUP_CONCAT(_digest_part(CONCAT('r.c', n), data_type, key_bytes) ORDER BY n SEPARATOR ', ')
  INTO v_columns, v_names, v_parts FROM plan_column WHERE plan_id = in_plan_id AND stage = 'OUTPUT';
  CALL _add_step(in_plan_id, 'NET', {{sql `
    CREATE TEMPORARY TABLE fv$net (fv$row BINARY(16) NOT NULL PRIMARY KEY, w BIGINT, had BIGINT DEFAULT 0, fv$rows BIGINT UNSIGNED, ${v_columns}) ENGINE=InnoDB`}});
  CALL _add_step(in_plan_id, 'NET', {{sql `
    INSERT INTO fv$net (fv$row, w, ${v_names}) SELECT ${_digest(v_parts)}, r.w, ${v_names} FROM ${IF(in_shape = 'ROWS', 'fv$delta', 'fv$out')} AS r
    ON DUPLICATE KEY UPDATE fv$net.w = fv$net.w + r.w`}});
END
