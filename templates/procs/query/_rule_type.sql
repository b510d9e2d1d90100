-- An expression type as aggregate_rule has it.
FUNCTION _rule_type(in_type TEXT) RETURNS TEXT
DETERMINISTIC NO SQL
RETURN IF(in_type REGEXP '^PERCENTILE_([0-9][0-9]?|100)$', 'PERCENTILE', in_type)
