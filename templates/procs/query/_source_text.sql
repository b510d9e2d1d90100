-- One source as a table reference, to its slice or to the table itself. Unless in_columns is NULL it shows only those,
-- so that a column that is added later cannot make a name ambiguous.
FUNCTION _source_text(in_schema TEXT, in_table TEXT, in_columns LONGTEXT, in_slice INT) RETURNS LONGTEXT
DETERMINISTIC NO SQL
BEGIN
  DECLARE v_table TEXT DEFAULT IFNULL(CONCAT('fv$slice', in_slice), _qualify(in_schema, in_table));
  RETURN IFNULL({{sql `(SELECT ${in_columns} FROM ${v_table})`}}, v_table);
END
