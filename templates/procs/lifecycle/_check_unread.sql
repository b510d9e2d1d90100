-- Refuses to take a view away from another that reads it, or from an enabled one only. A draft does not count.
PROCEDURE _check_unread(IN in_mview_id INT, IN in_enabled_only BOOLEAN)
BEGIN
  DECLARE v_reader_id INT;
  SELECT MIN(o.mview_id) INTO v_reader_id
  FROM mview_table t JOIN mview r ON r.mview_id = t.mview_id JOIN mview o ON o.mview_id = IFNULL(r.owner_id, r.mview_id)
  WHERE t.source_mview_id = in_mview_id AND o.role = 'VIEW' AND (r.enabled OR NOT in_enabled_only);
  IF v_reader_id IS NOT NULL THEN
    CALL _fail(CONCAT('The view ', _title(in_mview_id), ' is read by ', _title(v_reader_id)));
  END IF;
END
