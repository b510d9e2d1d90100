-- Whether SQL text may name a column. It errs towards yes.
FUNCTION _mentions(in_text LONGTEXT, in_name TEXT) RETURNS BOOLEAN
DETERMINISTIC NO SQL
RETURN LOCATE(LOWER(REPLACE(in_name, '`', '``')), LOWER(in_text)) > 0
