-- Selects a source's column from its log.
FUNCTION _from_log(in_name TEXT) RETURNS TEXT
DETERMINISTIC NO SQL
RETURN CONCAT(IF(_log_column(in_name) = in_name, '', CONCAT(_quote(_log_column(in_name)), ' AS ')), _quote(in_name))
