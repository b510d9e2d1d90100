-- The name that an identifier stands for.
FUNCTION _unquote(in_identifier TEXT) RETURNS TEXT
DETERMINISTIC NO SQL
RETURN IF(in_identifier LIKE '`%`', REPLACE(SUBSTRING(in_identifier, 2, CHAR_LENGTH(in_identifier) - 2), '``', '`'), in_identifier)
