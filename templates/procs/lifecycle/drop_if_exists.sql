-- Drops the view of that name, if there is one.
PROCEDURE drop_if_exists(IN in_schema TEXT, IN in_name TEXT)
BEGIN
  DECLARE v_id INT DEFAULT get_id(in_schema, in_name);
  IF v_id IS NOT NULL THEN
    CALL `drop`(v_id);
  END IF;
END
