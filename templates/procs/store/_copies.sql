-- A join that repeats each row a positive number of times. Two levels keep each array short.
FUNCTION _copies(in_count TEXT) RETURNS TEXT
DETERMINISTIC NO SQL
RETURN {{sql `JOIN JSON_TABLE(CONCAT('[', REPEAT('0,', (${in_count} - 1) DIV 65536), '0]'), '$[*]' COLUMNS (fv$nth FOR ORDINALITY)) AS fv$blocks
              JOIN JSON_TABLE(CONCAT('[', REPEAT('0,', LEAST(65536, ${in_count} - (CAST(fv$blocks.fv$nth AS SIGNED) - 1) * 65536) - 1), '0]'), '$[*]'
                              COLUMNS (fv$nth FOR ORDINALITY)) AS fv$copies`}}
