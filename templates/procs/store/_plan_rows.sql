-- Plans a view's table as a multiset. The copies of a row share a digest and are numbered from 1 without holes, so that
-- adding or removing some costs the same however many there are.
PROCEDURE _plan_rows(IN in_mview_id INT, IN in_plan_id INT, IN in_shape TEXT)
BEGIN
  DECLARE c_copy TEXT DEFAULT {{template "copyNumber"}};
  DECLARE v_primary LONGTEXT DEFAULT _primary_columns(in_mview_id, in_plan_id);
  DECLARE v_view TEXT DEFAULT {{sql `<<view>> AS o FORCE INDEX (${IF(v_primary IS NULL, 'PRIMARY', 'fv$key')})`}};
  DECLARE v_removing TEXT DEFAULT IF(in_shape = 'ROWS', 'THIN', 'REMOVE');
  DECLARE v_columns, v_aliases, v_names LONGTEXT;
  DECLARE v_marker TEXT;
  SELECT marker INTO v_marker FROM plan WHERE plan_id = in_plan_id;
  SELECT GROUP_CONCAT(_column_clause(alias, definition, nullable) ORDER BY n SEPARATOR ', '),
         GROUP_CONCAT(_quote(alias) ORDER BY n SEPARATOR ', '), GROUP_CONCAT('d.c', n ORDER BY n SEPARATOR ', ')
  INTO v_columns, v_aliases, v_names FROM plan_column WHERE plan_id = in_plan_id AND stage = 'OUTPUT';

  CALL _add_step(in_plan_id, 'TABLES', {{sql `
    CREATE TABLE <<view>> (${v_columns}, fv$row BINARY(16) NOT NULL DEFAULT '' INVISIBLE COMMENT '${v_marker}',
      fv$copy BIGINT NOT NULL DEFAULT 0 INVISIBLE, ${_key_clauses('fv$row, fv$copy', v_primary)}) ENGINE=InnoDB ROW_FORMAT=DYNAMIC`}});
  CALL _add_step(in_plan_id, 'REMOVE', {{sql `
    UPDATE fv$net AS d SET had = IFNULL((SELECT o.fv$copy FROM ${v_view} WHERE o.fv$row = d.fv$row ORDER BY o.fv$row DESC, o.fv$copy DESC LIMIT 1), 0),
      fv$rows = had + w WHERE w <> 0`}});
  CALL _add_step(in_plan_id, v_removing, {{sql `
    DELETE o FROM fv$net AS d STRAIGHT_JOIN ${v_view} ON o.fv$row = d.fv$row AND o.fv$copy = d.had WHERE d.w = -1`}});
  CALL _add_step(in_plan_id, v_removing, {{sql `
    DELETE o FROM (SELECT d.fv$row, d.had + 1 - CAST(${c_copy} AS SIGNED) AS fv$copy FROM fv$net AS d ${_copies('-d.w')} WHERE d.w < -1 LIMIT 9223372036854775807) AS gone
    STRAIGHT_JOIN ${v_view} ON o.fv$row = gone.fv$row AND o.fv$copy = gone.fv$copy`}});
  CALL _add_step(in_plan_id, 'ADD', {{sql `
    INSERT INTO <<view>> (fv$row, fv$copy, ${v_aliases}) SELECT d.fv$row, d.had + 1, ${v_names} FROM fv$net AS d WHERE d.w = 1 AND <<range>>`}});
  CALL _add_step(in_plan_id, 'ADD', {{sql `
    INSERT INTO <<view>> (fv$row, fv$copy, ${v_aliases}) SELECT d.fv$row, d.had + ${c_copy}, ${v_names}
    FROM fv$net AS d ${_copies('d.w')} WHERE d.w > 1 AND <<range>>`}});
END
