-- An expression that is equal for two values of a column exactly when their bytes are. For JSON that is its text, its
-- type and the places of its strings, which tells a date from a string that looks like one.
FUNCTION _bytes_of(in_column TEXT, in_data_type TEXT, in_key_bytes BIGINT) RETURNS TEXT
DETERMINISTIC NO SQL
RETURN CASE
  WHEN in_data_type = 'json' THEN {{sql `UNHEX(SHA2(CONCAT_WS(' ', ${in_column}, JSON_TYPE(${in_column}), JSON_SEARCH(${in_column}, 'all', '%')), 256))`}}
  WHEN IFNULL(in_key_bytes > 480, TRUE) THEN {{sql `UNHEX(SHA2(CAST(${in_column} AS BINARY), 256))`}}
  WHEN in_data_type LIKE '%char' THEN {{sql `CAST(${in_column} AS BINARY)`}}
  WHEN in_data_type IN ('float', 'double') THEN {{sql `CAST(${in_column} * 1e0 AS BINARY)`}}
  WHEN in_data_type = 'bit' THEN {{sql `${in_column} + 0`}}
  ELSE in_column END
