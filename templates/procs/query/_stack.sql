-- A view and all the views under it, as a comma-separated list in which a view comes after those that it reads.
-- For NULL, the same for all enabled views.
FUNCTION _stack(in_mview_id INT) RETURNS TEXT
READS SQL DATA
BEGIN
  DECLARE v_views TEXT;
  DECLARE v_depth INT;
  SELECT COUNT(source_mview_id) INTO v_depth FROM mview_table WHERE mview_id = in_mview_id;
  IF in_mview_id IS NOT NULL AND v_depth = 0 THEN
    RETURN in_mview_id;
  END IF;
  WITH RECURSIVE below (mview_id, depth) AS (
    SELECT mview_id, 1 FROM mview WHERE IFNULL(mview_id = in_mview_id, enabled AND role = 'VIEW')
    UNION
    SELECT t.source_mview_id, b.depth + 1 FROM below b JOIN mview_table t ON t.mview_id = b.mview_id
    WHERE t.source_mview_id IS NOT NULL AND b.depth <= {{template "maxStack"}})
  SELECT GROUP_CONCAT(mview_id ORDER BY depth DESC, mview_id), MAX(depth) INTO v_views, v_depth
  FROM (SELECT mview_id, MAX(depth) AS depth FROM below GROUP BY mview_id) deepest;
  IF v_depth > {{template "maxStack"}} THEN
    CALL _fail('Views are stacked more than {{template "maxStack"}} deep');
  END IF;
  RETURN v_views;
END
