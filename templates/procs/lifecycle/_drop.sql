-- Drops a view or a draft with its helpers.
PROCEDURE _drop(IN in_mview_id INT)
BEGIN
  DECLARE v_target_id INT;
  DECLARE v_family TEXT;
  -- A draft's table may already stand in for its view, unknown to the catalog. Locking that view settles it.
  SELECT MAX(IF(role = 'DRAFT', get_id(next_schema, next_name), NULL)) INTO v_target_id FROM mview WHERE mview_id = in_mview_id;
  IF v_target_id IS NOT NULL THEN
    CALL _lock(v_target_id);
  END IF;
  CALL _lock_family(in_mview_id);
  UPDATE mview_option SET feed = FALSE, into_schema = NULL, into_table = NULL WHERE mview_id = in_mview_id;
  CALL _disable_family(in_mview_id);
  SELECT GROUP_CONCAT(mview_id ORDER BY owner_id IS NULL) INTO v_family
  FROM mview WHERE mview_id = in_mview_id OR owner_id = in_mview_id;
  WHILE v_family <> '' DO
    SET v_target_id = SUBSTRING_INDEX(v_family, ',', 1), v_family = SUBSTRING(v_family, CHAR_LENGTH(v_target_id) + 2);
    {{- range list "mview_table" "mview_expr" "mview_option" "mview_history" "mview"}}
    DELETE FROM {{.}} WHERE mview_id = v_target_id;
    {{- end}}
  END WHILE;
  CALL _begin();
END
