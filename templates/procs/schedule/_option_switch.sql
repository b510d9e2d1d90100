-- The value of an option that is on or off, or an error.
FUNCTION _option_switch(in_name TEXT, in_value TEXT) RETURNS BOOLEAN
DETERMINISTIC NO SQL
BEGIN
  IF UPPER(TRIM(in_value)) NOT IN ('1', 'TRUE', 'ON', 'YES', '0', 'FALSE', 'OFF', 'NO') THEN
    CALL _fail(CONCAT('The option ', in_name, ' takes TRUE or FALSE, not: ', in_value));
  END IF;
  RETURN IFNULL(UPPER(TRIM(in_value)) IN ('1', 'TRUE', 'ON', 'YES'), FALSE);
END
