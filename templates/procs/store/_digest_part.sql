-- One column's share of _digest: ASCII with no comma.
FUNCTION _digest_part(in_column TEXT, in_data_type TEXT, in_key_bytes BIGINT) RETURNS TEXT
DETERMINISTIC NO SQL
BEGIN
  DECLARE v_bytes TEXT DEFAULT IF(in_data_type = 'timestamp', {{sql `IF(${in_column} IS NULL, NULL, IFNULL(UNIX_TIMESTAMP(${in_column}), 0))`}},
                                  _bytes_of(in_column, in_data_type, in_key_bytes));
  RETURN {{sql `IFNULL(${IF(in_data_type REGEXP '^(.*int|decimal|float|double|bit|year|date.*|time.*)$' AND in_key_bytes IS NOT NULL,
                            CONCAT('CONCAT(', v_bytes, ')'), CONCAT('HEX(CAST(', v_bytes, ' AS BINARY))'))}, 'N')`}};
END
