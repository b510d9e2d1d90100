-- One column's share of _digest.
FUNCTION _digest_part(in_column TEXT, in_data_type TEXT, in_key_bytes BIGINT) RETURNS TEXT
DETERMINISTIC NO SQL
RETURN {{sql `QUOTE(CAST(${_bytes_of(in_column, in_data_type, in_key_bytes)} AS BINARY))`}}
