-- The type in which an expression's value is first caught. The server can think a result shorter than it turns out, and
-- a lenient statement would cut it without a word; caught whole, it fails the strict statement that writes the view.
FUNCTION _roomy(in_expr LONGTEXT, in_data_type TEXT, in_definition LONGTEXT, in_key_bytes BIGINT) RETURNS LONGTEXT
DETERMINISTIC NO SQL
RETURN CASE
  WHEN in_expr IS NULL OR in_expr REGEXP {{string `^(?:[\w$.]|\x60[^\x60]*+\x60)++$`}} THEN in_definition
  WHEN in_data_type IN ('tinyint', 'smallint', 'mediumint', 'int') THEN 'decimal(20)'
  WHEN in_data_type = 'decimal' THEN CONCAT('decimal(65,', REGEXP_SUBSTR(in_definition, '[0-9]+(?=[)])'), ')')
  WHEN in_data_type IN ('varchar', 'varbinary') AND IFNULL(in_key_bytes, 0) < 1000
    THEN CONCAT(in_data_type, '(', REGEXP_SUBSTR(in_definition, '[0-9]+') + 32, SUBSTRING(in_definition, LOCATE(')', in_definition)))
  ELSE in_definition END
