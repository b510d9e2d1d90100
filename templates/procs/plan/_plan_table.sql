-- The name of one of a plan's own tables.
FUNCTION _plan_table(in_plan_id INT, in_what TEXT) RETURNS TEXT
DETERMINISTIC NO SQL
RETURN CONCAT('fv$p', in_plan_id, '_', in_what)
