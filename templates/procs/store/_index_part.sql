-- A column as part of an index, cut to a prefix if it takes more than in_budget bytes; NULL if no index can hold it.
FUNCTION _index_part(in_name TEXT, in_data_type TEXT, in_key_bytes BIGINT, in_budget INT) RETURNS TEXT
DETERMINISTIC NO SQL
RETURN CONCAT(_quote(in_name), CASE WHEN in_key_bytes <= in_budget THEN ''
  WHEN in_key_bytes > in_budget THEN CONCAT('(', LEAST(in_budget DIV 4, IF(in_data_type LIKE 'tiny%', 63, 255)), ')') END)
