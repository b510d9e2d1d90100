-- Such a list without its first item; NULL if nothing is left.
FUNCTION _tail(in_list LONGTEXT) RETURNS LONGTEXT
DETERMINISTIC NO SQL
RETURN IF(CHAR_LENGTH(_head(in_list)) + 1 < CHAR_LENGTH(in_list), SUBSTRING(in_list, CHAR_LENGTH(_head(in_list)) + 2), NULL)
