-- Refuses a schema that does not exist.
PROCEDURE _check_schema(IN in_schema TEXT)
BEGIN
  DECLARE v_schemas INT;
  SELECT COUNT(*) INTO v_schemas FROM information_schema.schemata WHERE schema_name = in_schema;
  IF v_schemas = 0 THEN
    CALL _fail(CONCAT('The schema does not exist: ', in_schema));
  END IF;
END
