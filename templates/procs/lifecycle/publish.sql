-- Enables a draft and gives it its name. If a view has that name, in_if_exists decides: FAIL, KEEP (the draft is
-- discarded) or REPLACE (the old rows stay readable until the new ones are swapped in, and the view keeps its id).
-- The draft is gone afterwards, also on failure.
PROCEDURE publish(IN in_mview_id BIGINT, IN in_if_exists TEXT)
BEGIN
  DECLARE v_choice TEXT DEFAULT UPPER(IFNULL(in_if_exists, 'FAIL'));
  DECLARE v_views, v_schema, v_name TEXT;
  DECLARE v_old_id INT;
  {{template "enter"}}
  SELECT MAX(next_schema), MAX(next_name) INTO v_schema, v_name FROM mview WHERE mview_id = in_mview_id AND role = 'DRAFT';
  IF v_name IS NULL THEN
    CALL _fail(CONCAT('No draft has the id ', IFNULL(in_mview_id, 'NULL')));
  ELSEIF v_choice NOT IN ('FAIL', 'KEEP', 'REPLACE') THEN
    CALL _fail(CONCAT('Unknown choice ', v_choice, '; use FAIL, KEEP or REPLACE'));
  END IF;
  SET v_old_id = get_id(v_schema, v_name), v_views = _stack(in_mview_id);
  CALL _lock_all(CONCAT_WS(',', v_views, IF(v_old_id IS NULL, NULL, _stack(v_old_id))));
  BEGIN
    DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN {{template "rollback"}}; CALL _drop(in_mview_id); RESIGNAL; END;
    IF v_old_id IS NULL THEN
      CALL _set_name(in_mview_id, v_schema, v_name);
      CALL _enable(in_mview_id, v_views);
    ELSEIF v_choice = 'FAIL' THEN
      CALL _fail(CONCAT('The view already exists: ', v_schema, '.', v_name));
    ELSEIF v_choice = 'REPLACE' AND FIND_IN_SET(v_old_id, v_views) THEN
      CALL _fail(CONCAT('A cycle: ', v_schema, '.', v_name, ' would read itself'));
    ELSEIF v_choice = 'REPLACE' THEN
      CALL _enable(in_mview_id, v_views);
    END IF;
  END;
  IF v_old_id IS NOT NULL THEN
    CALL _drop(in_mview_id);
  END IF;
  CALL _leave();
END
