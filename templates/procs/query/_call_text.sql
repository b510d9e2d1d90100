-- An aggregate in plain SQL; NULL if in_type names none.
FUNCTION _call_text(in_type TEXT, in_expr LONGTEXT) RETURNS LONGTEXT
READS SQL DATA
BEGIN
  DECLARE v_call TEXT;
  SELECT MAX(call_text) INTO v_call FROM aggregate_rule WHERE expr_type = _rule_type(in_type) AND in_type <> 'PERCENTILE';
  RETURN {{fill "v_call" "percent" "SUBSTRING(in_type, 12)" "expr" "in_expr"}};
END
