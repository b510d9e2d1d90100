-- Refuses an illegal name for a view and, unless it may be taken, the name of another view.
PROCEDURE _check_view_name(IN in_schema TEXT, IN in_name TEXT, IN in_may_be_taken BOOLEAN)
BEGIN
  CALL _check_name('schema name', in_schema);
  CALL _check_name('view name', in_name);
  IF NOT in_may_be_taken AND get_id(in_schema, in_name) IS NOT NULL THEN
    CALL _fail(CONCAT('The view already exists: ', in_schema, '.', in_name));
  END IF;
END
