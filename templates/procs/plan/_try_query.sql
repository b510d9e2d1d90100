-- Has the server check a query without reading a row. Its complaint is left in out_error.
PROCEDURE _try_query(IN in_query LONGTEXT, OUT out_error TEXT)
BEGIN
  DECLARE v_last, v_number INT;
  DECLARE EXIT HANDLER FOR SQLEXCEPTION
  BEGIN
    GET DIAGNOSTICS v_last = NUMBER;
    GET DIAGNOSTICS CONDITION v_last v_number = MYSQL_ERRNO, out_error = MESSAGE_TEXT;
    -- An interruption, a lock or a lack of memory says nothing about the query.
    IF v_number IN (1037, 1038, 1041, 1205, 1213, 1317, 1412, 1461, 1615, 1927, 1969, 3024) THEN
      RESIGNAL;
    END IF;
  END;
  CALL _evaluate({{sql `SELECT COUNT(*) INTO @fv$n FROM (${in_query} LIMIT 0) AS tried`}});
END
