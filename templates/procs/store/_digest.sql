-- An expression for 128 bits that stand for the bytes of some columns, given as a list of _digest_part.
FUNCTION _digest(in_parts LONGTEXT) RETURNS LONGTEXT
DETERMINISTIC NO SQL
RETURN {{sql `UNHEX(LEFT(SHA2(CONCAT_WS(',', ${in_parts}), 256), 32))`}}
