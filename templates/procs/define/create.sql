-- Registers an INCREMENTAL or COMPLETE view and leaves its id in LAST_INSERT_ID(). Makes no table yet.
PROCEDURE create(IN in_schema TEXT, IN in_name TEXT, IN in_type TEXT)
BEGIN
  DECLARE v_id INT;
  {{template "enter"}}
  CALL _check_view_name(in_schema, in_name, FALSE);
  CALL _register(_fold(in_schema), _fold(in_name), in_type, 'VIEW', v_id);
  CALL _leave();
END
