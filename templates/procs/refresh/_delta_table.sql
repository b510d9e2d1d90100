-- The statement that makes fv$delta, which holds a view's change as weighted rows.
FUNCTION _delta_table(in_plan_id INT) RETURNS LONGTEXT
READS SQL DATA
BEGIN
  DECLARE v_columns LONGTEXT;
  SELECT delta_columns INTO v_columns FROM plan WHERE plan_id = in_plan_id;
  RETURN {{sql `CREATE TEMPORARY TABLE fv$delta (${v_columns}) ENGINE=InnoDB`}};
END
