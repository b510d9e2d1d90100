-- A view and all the views under it, as a comma-separated list in which a view comes after those that it reads.
-- For NULL, the same for all enabled views.
FUNCTION _stack(in_mview_id INT) RETURNS TEXT
READS SQL DATA
BEGIN
  DECLARE v_views, v_level TEXT DEFAULT in_mview_id;
  DECLARE v_depth INT DEFAULT 1;
  IF in_mview_id IS NULL THEN
    SELECT GROUP_CONCAT(mview_id ORDER BY mview_id) INTO v_views FROM mview WHERE enabled AND role = 'VIEW';
    SET v_level = v_views;
  END IF;
  LOOP
    SELECT GROUP_CONCAT(DISTINCT source_mview_id) INTO v_level FROM mview_table WHERE source_mview_id > 0 AND FIND_IN_SET(mview_id, v_level);
    IF v_level IS NULL THEN
      RETURN v_views;
    ELSEIF v_depth = {{template "maxStack"}} THEN
      CALL _fail('Views are stacked more than {{template "maxStack"}} deep');
    END IF;
    SET v_views = CONCAT(v_level, ',', v_views), v_depth = v_depth + 1;
    SELECT GROUP_CONCAT(mview_id ORDER BY FIND_IN_SET(mview_id, v_views)) INTO v_views FROM mview WHERE FIND_IN_SET(mview_id, v_views);
  END LOOP;
END
