-- The phases of a plan that apply a change. Its rows are worked out only where something needs them.
FUNCTION _apply_phases(in_shape TEXT, in_logged BOOLEAN) RETURNS TEXT
DETERMINISTIC NO SQL
RETURN IF(in_shape = 'GROUPS' AND NOT in_logged, 'MERGE,THIN', 'BEFORE,MERGE,THIN,AFTER,NET,REMOVE,ADD')
