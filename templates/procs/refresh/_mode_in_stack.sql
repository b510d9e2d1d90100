-- What a refresh in a mode other than BOTH does to one view of a stack; NULL for nothing. A view can be computed only from views that
-- have been applied.
FUNCTION _mode_in_stack(in_mview_id INT, in_views TEXT, in_top_id INT, in_mode TEXT) RETURNS TEXT
READS SQL DATA
BEGIN
  DECLARE v_owner_id, v_readers INT;
  IF in_mview_id = in_top_id THEN
    RETURN in_mode;
  END IF;
  SELECT MAX(owner_id) INTO v_owner_id FROM mview WHERE mview_id = in_mview_id;
  SELECT COUNT(*) INTO v_readers FROM mview_table WHERE source_mview_id = in_mview_id AND FIND_IN_SET(mview_id, in_views);
  RETURN CASE in_mode
    WHEN 'COMPLETE' THEN IF(in_top_id IS NULL OR v_owner_id <=> in_top_id, 'COMPLETE', 'BOTH')
    WHEN 'COMPUTE' THEN IF(v_readers, 'BOTH', 'COMPUTE')
    ELSE IF(in_top_id IS NULL, 'APPLY', NULL) END;
END
