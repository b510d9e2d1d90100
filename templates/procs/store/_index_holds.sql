-- Whether the list of a PRIMARY, UNIQUE or KEY holds all of a column, not just a prefix.
FUNCTION _index_holds(in_list LONGTEXT, in_alias TEXT) RETURNS BOOLEAN
DETERMINISTIC NO SQL
BEGIN
  SET in_list = _split_list(in_list);
  WHILE in_list IS NOT NULL DO
    IF LOWER(_unquote(REGEXP_REPLACE(_head(in_list), {{string `(?i)\s+(?:ASC|DESC)$`}}, ''))) = LOWER(in_alias) THEN
      RETURN TRUE;
    END IF;
    SET in_list = _tail(in_list);
  END WHILE;
  RETURN FALSE;
END
