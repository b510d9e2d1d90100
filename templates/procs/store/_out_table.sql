-- The statement that makes fv$out, which holds weighted rows of a view's table.
FUNCTION _out_table(in_plan_id INT) RETURNS LONGTEXT
READS SQL DATA
BEGIN
  DECLARE v_columns LONGTEXT;
  SELECT GROUP_CONCAT(_column_clause(CONCAT('c', n), _roomy(expr, data_type, definition, key_bytes), TRUE) ORDER BY n SEPARATOR ', ') INTO v_columns
  FROM plan_column WHERE plan_id = in_plan_id AND stage = 'OUTPUT';
  RETURN {{sql `CREATE TEMPORARY TABLE fv$out (fv$row BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY, w BIGINT, ${v_columns}) ENGINE=InnoDB`}};
END
