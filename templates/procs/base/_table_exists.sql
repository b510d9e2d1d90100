-- Whether a schema has a table or a plain view of that name.
FUNCTION _table_exists(in_schema TEXT, in_table TEXT) RETURNS BOOLEAN
READS SQL DATA
BEGIN
  DECLARE v_found INT;
  SET in_schema = _fold(in_schema), in_table = _fold(in_table);
  SELECT COUNT(*) INTO v_found FROM information_schema.tables
  WHERE table_schema = in_schema AND table_name = in_table AND table_type <> 'TEMPORARY';
  RETURN v_found > 0;
END
