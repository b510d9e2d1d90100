-- A view's id, or an error that names the view.
FUNCTION require_id(in_schema TEXT, in_name TEXT) RETURNS INT
READS SQL DATA
BEGIN
  DECLARE v_id INT DEFAULT get_id(in_schema, in_name);
  IF v_id IS NULL THEN
    CALL _fail(CONCAT('No view is named ', IFNULL(in_schema, 'NULL'), '.', IFNULL(in_name, 'NULL')));
  END IF;
  RETURN v_id;
END
