-- Quotes an identifier.
FUNCTION _quote(in_name TEXT) RETURNS TEXT
DETERMINISTIC NO SQL
RETURN CONCAT('`', REPLACE(in_name, '`', '``'), '`')
