-- Takes a view's lock until _leave. Several views are locked in the order of their ids.
PROCEDURE _lock(IN in_mview_id BIGINT)
BEGIN
  DECLARE v_renaming BOOLEAN;
  IF in_mview_id IS NULL THEN
    CALL _fail('No view has the id NULL; get_id gives NULL for a name that is not a view');
  END IF;
  IF NOT FIND_IN_SET(in_mview_id, @fv$locks) THEN
    SET @fv$locks = CONCAT(@fv$locks, in_mview_id, ',');
    IF NOT GET_LOCK(_lock_name(CONCAT('view', in_mview_id)), 0) <=> 1 THEN
      CALL _await_lock(in_mview_id);
    END IF;
  END IF;
  SELECT MAX(renaming) INTO v_renaming FROM mview WHERE mview_id = in_mview_id;
  IF v_renaming IS NULL THEN
    CALL _fail(CONCAT('No view has the id ', in_mview_id));
  ELSEIF v_renaming THEN
    CALL _settle(in_mview_id);
  END IF;
END
