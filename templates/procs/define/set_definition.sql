-- Sets the query of a COMPLETE view: any SELECT. An unqualified table is in the view's schema. An enabled view takes
-- the new query at its next refresh.
PROCEDURE set_definition(IN in_mview_id BIGINT, IN in_select LONGTEXT)
BEGIN
  DECLARE v_type, v_schema TEXT;
  DECLARE v_what TEXT;
  {{template "enter"}}
  CALL _lock(in_mview_id);
  SELECT refresh_type, IF(role = 'DRAFT', next_schema, mview_schema) INTO v_type, v_schema FROM mview WHERE mview_id = in_mview_id;
  SET v_what = CONCAT('the query of ', _title(in_mview_id));
  IF v_type <> 'COMPLETE' THEN
    CALL _fail(CONCAT('The view is INCREMENTAL and takes add_table and add_expr: ', _title(in_mview_id)));
  ELSEIF LENGTH(in_select) <= {{template "maxQuery"}} THEN
    SET in_select = _trim(TRIM(TRAILING ';' FROM _trim(in_select)));
  END IF;
  CALL _check_text(v_what, in_select, {{template "maxQuery"}});
  IF _mask(in_select) NOT REGEXP {{string `(?i)^[\s(]*(?:SELECT|WITH|TABLE|VALUES)\b`}} THEN
    CALL _fail(CONCAT('Want a SELECT as ', v_what));
  END IF;
  REPLACE INTO mview_expr (mview_id, position, expr_type, expr, alias)
  VALUES (in_mview_id, 0, 'SELECT', _qualify_names(in_select, v_schema), 'fv$select');
  CALL _leave();
END
