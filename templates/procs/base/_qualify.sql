-- Quotes a table's name together with its schema.
FUNCTION _qualify(in_schema TEXT, in_table TEXT) RETURNS TEXT
DETERMINISTIC NO SQL
RETURN CONCAT(_quote(in_schema), '.', _quote(in_table))
