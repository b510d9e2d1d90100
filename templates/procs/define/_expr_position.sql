-- The position of the expression with an alias, or an error.
FUNCTION _expr_position(in_mview_id INT, in_alias TEXT) RETURNS INT
READS SQL DATA
BEGIN
  DECLARE v_position INT;
  SELECT MAX(position) INTO v_position FROM mview_expr WHERE mview_id = in_mview_id AND part = 0 AND LOWER(alias) = LOWER(in_alias);
  IF v_position IS NULL THEN
    CALL _fail(CONCAT('No expression has the alias ', IFNULL(in_alias, 'NULL'), ' in ', _title(in_mview_id)));
  END IF;
  RETURN v_position;
END
