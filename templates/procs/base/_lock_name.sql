-- The server-wide name of one of this install's named locks. in_what has at most 30 characters.
FUNCTION _lock_name(in_what TEXT) RETURNS VARCHAR(64)
DETERMINISTIC NO SQL
RETURN CONCAT('fv:{{schemaName | sha256sum | trunc 24}}:', in_what)
