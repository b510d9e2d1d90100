-- Cleans up after an earlier call that KILL QUERY ended without running its handlers.
PROCEDURE _recover()
BEGIN
  DECLARE v_half_done INT;
  SELECT COUNT(*) INTO v_half_done FROM mview WHERE dirty AND FIND_IN_SET(mview_id, @fv$locks);
  IF v_half_done THEN
    {{template "rollback"}};
  END IF;
  SET @fv$last_insert_id = LAST_INSERT_ID();
  CALL _leave();
END
