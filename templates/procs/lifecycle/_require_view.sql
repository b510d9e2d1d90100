-- Refuses a draft or a helper, whose life is not its own.
PROCEDURE _require_view(IN in_mview_id INT)
BEGIN
  DECLARE v_role TEXT;
  SELECT role INTO v_role FROM mview WHERE mview_id = in_mview_id;
  IF v_role <> 'VIEW' THEN
    CALL _fail(CONCAT('View ', in_mview_id, ' is a ', LOWER(v_role), ' of ', _title(in_mview_id), IF(v_role = 'DRAFT', '; publish it', '')));
  END IF;
END
