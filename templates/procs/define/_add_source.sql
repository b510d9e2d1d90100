-- Reads a join clause and appends a source to a view.
PROCEDURE _add_source(IN in_mview_id INT, IN in_schema TEXT, IN in_table TEXT, IN in_alias TEXT, IN in_join LONGTEXT,
                      IN in_log_id INT, IN in_source_id INT)
BEGIN
  DECLARE c_lead TEXT DEFAULT {{string `(?i)^(?:(?:INNER|CROSS|LEFT(?:\s+OUTER)?|SEMI|ANTI)\b\s*)?(?:JOIN\b\s*)?(?:ON\b|USING\b|\z)|^UNION\s+ALL\z`}};
  DECLARE v_what TEXT DEFAULT CONCAT('the join of ', in_alias);
  DECLARE v_lead, v_kind TEXT DEFAULT '';
  DECLARE v_rest LONGTEXT;
  DECLARE v_position, v_has_first, v_taken, v_unions, v_joins INT;
  CALL _check_name('table alias', in_alias);
  SELECT IFNULL(MAX(position), 0) + 1, SUM(position = 0), SUM(LOWER(alias) = LOWER(in_alias)),
         SUM(join_kind = 'UNION'), SUM(join_kind NOT IN ('FIRST', 'UNION'))
  INTO v_position, v_has_first, v_taken, v_unions, v_joins FROM mview_table WHERE mview_id = in_mview_id;
  IF in_join REGEXP {{string `\S`}} THEN
    CALL _check_expression(v_what, in_join);
    SET in_join = _without_schemas(_trim(in_join)), v_lead = UPPER(REGEXP_SUBSTR(_mask(in_join), c_lead));
    SET v_rest = _trim(SUBSTRING(in_join, CHAR_LENGTH(v_lead) + 1));
    IF IFNULL(v_lead, '') = '' OR (v_rest = '') = (v_lead REGEXP 'ON$|USING$')
       OR v_lead REGEXP '^(SEMI|ANTI)' AND v_lead NOT LIKE '%ON' OR v_lead LIKE 'LEFT%' AND v_rest = ''
       OR v_lead LIKE '%USING' AND _outline(v_rest) NOT REGEXP {{string `^\(~++\)$`}} THEN
      CALL _fail(CONCAT('Want [LEFT|SEMI|ANTI] ON ..., [LEFT] USING (...), CROSS or UNION ALL as ', v_what, ': ', in_join));
    END IF;
    SET v_kind = IFNULL(NULLIF(REGEXP_SUBSTR(v_lead, '^(LEFT|SEMI|ANTI|UNION)'), ''), 'INNER');
  ELSEIF v_has_first THEN
    SET v_kind = 'INNER';
  ELSE
    SET v_kind = 'FIRST', v_position = 0;
  END IF;
  IF v_taken THEN
    CALL _fail(CONCAT('The table alias ', in_alias, ' is already used in ', _title(in_mview_id)));
  ELSEIF v_position >= {{template "maxSources"}} THEN
    CALL _fail(CONCAT('A view reads at most {{template "maxSources"}} tables: ', _title(in_mview_id)));
  ELSEIF IF(v_kind = 'UNION', v_joins, v_kind <> 'FIRST' AND v_unions) THEN
    CALL _fail(CONCAT('UNION ALL cannot be mixed with joins in one view: ', _title(in_mview_id)));
  ELSEIF in_source_id IS NOT NULL AND FIND_IN_SET(in_mview_id, _stack(in_source_id)) THEN
    CALL _fail(CONCAT('A cycle: ', _title(in_mview_id), ' would read itself through ', in_schema, '.', in_table));
  END IF;
  INSERT INTO mview_table (mview_id, position, table_schema, table_name, alias, join_kind, join_on, join_using, log_id, source_mview_id)
  VALUES (in_mview_id, v_position, in_schema, in_table, in_alias, v_kind, IF(v_lead LIKE '%ON', v_rest, NULL),
          IF(v_lead LIKE '%USING', _trim(SUBSTRING(v_rest, 2, CHAR_LENGTH(v_rest) - 2)), NULL), in_log_id, in_source_id);
END
