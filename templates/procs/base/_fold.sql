-- A schema or table name as this server stores it.
FUNCTION _fold(in_name TEXT) RETURNS TEXT
DETERMINISTIC NO SQL
RETURN IF(@@lower_case_table_names = 0, in_name, LOWER(in_name))
