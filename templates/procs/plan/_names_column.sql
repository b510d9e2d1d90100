-- Whether a condition seems to name a column, with this alias or with none. It only guides the choice of indexes.
FUNCTION _names_column(in_condition LONGTEXT, in_alias TEXT, in_name TEXT) RETURNS BOOLEAN
DETERMINISTIC NO SQL
RETURN LOWER(REPLACE(in_condition, '`', '')) REGEXP CONCAT(
  '(?<![\\w$.])(?:\\Q', LOWER(REPLACE(REPLACE(in_alias, '`', ''), '\\', '')), '\\E\\.)?\\Q',
  LOWER(REPLACE(REPLACE(in_name, '`', ''), '\\', '')), '\\E(?![\\w$.])')
