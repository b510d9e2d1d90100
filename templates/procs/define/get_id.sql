-- A view's id, or NULL.
FUNCTION get_id(in_schema TEXT, in_name TEXT) RETURNS INT
READS SQL DATA
BEGIN
  DECLARE v_id INT;
  SET in_schema = _fold(in_schema), in_name = _fold(in_name);
  SELECT MAX(mview_id) INTO v_id FROM mview WHERE mview_schema = in_schema AND mview_name = in_name;
  RETURN v_id;
END
