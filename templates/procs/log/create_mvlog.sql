-- Starts a change log for a table. Calling it again changes nothing, and neither does calling it on a materialized view.
PROCEDURE create_mvlog(IN in_schema TEXT, IN in_table TEXT)
body: BEGIN
  DECLARE v_type TEXT;
  DECLARE v_columns LONGTEXT;
  DECLARE v_count INT;
  DECLARE v_callers_limit BIGINT UNSIGNED DEFAULT @@session.group_concat_max_len;
  IF in_schema IS NULL OR in_table IS NULL THEN
    CALL _fail('create_mvlog needs a schema and a table, not NULL');
  END IF;
  CALL _require_binlog();
  SET in_schema = _fold(in_schema), in_table = _fold(in_table);
  CALL _begin();
  SELECT COUNT(*) INTO v_count FROM mview WHERE mview_schema = in_schema AND mview_name = in_table;
  IF v_count > 0 THEN
    COMMIT AND NO CHAIN NO RELEASE;
    LEAVE body;
  END IF;

  SELECT MAX(TABLE_TYPE) INTO v_type FROM information_schema.TABLES WHERE {{template "is table"}};
  IF v_type IS NULL THEN
    CALL _fail(CONCAT('No such table: ', in_schema, '.', in_table));
  ELSEIF v_type NOT IN ('BASE TABLE', 'SYSTEM VERSIONED') THEN
    CALL _fail(CONCAT('Only a base table can have a log: ', in_schema, '.', in_table, ' is a ', LOWER(v_type)));
  ELSEIF in_schema COLLATE utf8mb4_bin IN (_fold({{string schemaName}}), 'mysql', 'sys', 'performance_schema') THEN
    CALL _fail(CONCAT('The server''s and the install''s own tables cannot have a log: ', in_schema, '.', in_table));
  END IF;

  -- The outer join makes every column nullable, and leaves its type exactly as it is.
  SET SESSION group_concat_max_len = 1048576;
  SELECT GROUP_CONCAT('t.', _quote(COLUMN_NAME), ' AS ', _quote(_log_column(COLUMN_NAME)) ORDER BY ORDINAL_POSITION SEPARATOR ', ')
  INTO v_columns FROM information_schema.COLUMNS WHERE {{template "is table"}};
  SET SESSION group_concat_max_len = v_callers_limit;
  CALL _add_log(in_schema, in_table, FALSE,
                {{sql `SELECT ${v_columns} FROM (SELECT 1) one LEFT JOIN ${_qualify(in_schema, in_table)} t ON FALSE LIMIT 0`}});
END
