-- Seconds on a clock that runs during a statement.
FUNCTION _clock() RETURNS DOUBLE
NO SQL
RETURN UNIX_TIMESTAMP(SYSDATE(6))
