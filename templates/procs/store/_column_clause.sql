-- Declares a column. A TIMESTAMP is spelt out so that no server setting can make it update itself.
FUNCTION _column_clause(in_name TEXT, in_definition LONGTEXT, in_nullable BOOLEAN) RETURNS LONGTEXT
DETERMINISTIC NO SQL
RETURN CONCAT(_quote(in_name), ' ', in_definition, IF(in_definition LIKE 'timestamp%',
  IF(in_nullable, ' NULL', ' NOT NULL DEFAULT ''2000-01-01'''), IF(in_nullable, '', ' NOT NULL')))
