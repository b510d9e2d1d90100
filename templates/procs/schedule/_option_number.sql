-- The value of an option that is a number, or an error.
FUNCTION _option_number(in_name TEXT, in_value TEXT) RETURNS DOUBLE
DETERMINISTIC NO SQL
BEGIN
  IF TRIM(in_value) NOT REGEXP {{string `^(?:\d{1,10}(?:\.\d*)?|\.\d+)(?:[eE]-?\d)?$`}} THEN
    CALL _fail(CONCAT('The option ', in_name, ' takes a number from 0 up, not: ', in_value));
  END IF;
  RETURN TRIM(in_value);
END
