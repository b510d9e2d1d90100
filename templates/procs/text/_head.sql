-- The first item of a list whose items each end in a NUL.
FUNCTION _head(in_list LONGTEXT) RETURNS LONGTEXT
DETERMINISTIC NO SQL
RETURN SUBSTRING_INDEX(in_list, '\0', 1)
