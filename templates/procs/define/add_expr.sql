-- Adds a column, condition or index to a view. in_type is COLUMN (also * and alias.*), GROUP, WHERE, an aggregate,
-- HAVING or EXPRESSION (both over the aliases of GROUP and aggregate columns), or PRIMARY, UNIQUE or KEY (a list of
-- aliases). The aggregates are
-- {{$types := list}}{{range aggregates}}{{$types = append $types .Type}}{{end}}{{$types | uniq | join ", " | replace "PERCENTILE" "PERCENTILE_nn"}}.
-- Only an index can be added to an enabled or a COMPLETE view.
PROCEDURE add_expr(IN in_mview_id BIGINT, IN in_type TEXT, IN in_expr LONGTEXT, IN in_alias TEXT)
BEGIN
  DECLARE v_type TEXT DEFAULT UPPER(TRIM(IFNULL(in_type, 'NULL')));
  DECLARE v_index BOOLEAN DEFAULT v_type IN ('PRIMARY', 'UNIQUE', 'KEY');
  DECLARE v_position, v_taken, v_primaries INT;
  DECLARE v_what TEXT DEFAULT CONCAT(v_type, ' ', IFNULL(in_alias, ''));
  {{template "enter"}}
  IF v_index THEN
    CALL _lock_family(in_mview_id);
    CALL _check_text(v_what, in_expr, {{template "maxExpression"}});
  ELSE
    CALL _edit(in_mview_id, 'INCREMENTAL');
    IF v_type NOT IN ('COLUMN', 'GROUP', 'WHERE', 'HAVING', 'EXPRESSION') AND _call_text(v_type, '') IS NULL THEN
      CALL _fail(CONCAT('Unknown expression type ', v_type, ' for ', IFNULL(in_alias, 'NULL')));
    END IF;
    CALL _check_expression(v_what, in_expr);
  END IF;
  SET in_expr = _without_schemas(_trim(in_expr));
  IF v_type = 'COLUMN' AND _mask(in_expr) REGEXP {{string `^(?:[\w$\x60]+\s*\.\s*)?\*$`}} THEN
    SET v_type = 'STAR';
  ELSEIF v_type IN ('COUNT', 'SUM', 'AVG') AND in_expr REGEXP {{string `(?i)^DISTINCT(?![\w$])`}} THEN
    SET v_type = CONCAT(v_type, '_DISTINCT'), in_expr = _trim(SUBSTRING(in_expr, 9));
  END IF;
  IF NOT v_index AND v_type NOT IN ('COUNT_DISTINCT', 'GROUP_CONCAT') AND LOCATE(',', _outline(in_expr)) THEN
    CALL _fail(CONCAT('Want one expression, not a list, for ', v_what));
  ELSEIF v_type IN ('COLUMN', 'GROUP') AND in_expr REGEXP {{string `(?i)^DISTINCT(?![\w$])`}} THEN
    CALL _fail(CONCAT('For DISTINCT rows make each column a GROUP, without that word: ', v_what));
  END IF;

  SELECT IFNULL(MAX(position), 0) + 1, SUM(part = 0 AND LOWER(alias) = LOWER(in_alias)), SUM(expr_type = 'PRIMARY')
  INTO v_position, v_taken, v_primaries FROM mview_expr WHERE mview_id = in_mview_id;
  IF IFNULL(in_alias, '') = '' AND (v_index OR v_type IN ('WHERE', 'HAVING', 'STAR')) THEN
    SET in_alias = CONCAT('fv$', LOWER(v_type), v_position);
  ELSE
    CALL _check_name('alias', in_alias);
  END IF;
  IF v_taken THEN
    CALL _fail(CONCAT('The alias ', in_alias, ' is already used in ', _title(in_mview_id)));
  ELSEIF v_type = 'PRIMARY' AND v_primaries THEN
    CALL _fail(CONCAT('The view already has a PRIMARY key: ', _title(in_mview_id)));
  END IF;
  INSERT INTO mview_expr (mview_id, position, expr_type, expr, alias) VALUES (in_mview_id, v_position, v_type, in_expr, in_alias);
  IF v_index AND is_enabled(in_mview_id) THEN
    CALL _add_index(in_mview_id, v_position);
  END IF;
  CALL _leave();
END
