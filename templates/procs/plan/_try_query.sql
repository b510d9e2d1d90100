-- Has the server check a query without reading a row. Its complaint is left in out_error.
PROCEDURE _try_query(IN in_query LONGTEXT, OUT out_error TEXT)
BEGIN
  {{template "errorVariables"}}
  DECLARE EXIT HANDLER FOR SQLEXCEPTION
  BEGIN
    {{template "readError"}}
    -- An interruption, a lock or a lack of memory says nothing about the query.
    IF v_number IN (1037, 1038, 1041, 1205, 1213, 1317, 1412, 1461, 1615, 1927, 1969, 3024) THEN
      RESIGNAL;
    END IF;
    SET out_error = IFNULL(v_message, 'refused');
  END;
  CALL _evaluate({{sql `SELECT COUNT(*) INTO @fv$n FROM (${in_query} LIMIT 0) AS tried`}});
END
