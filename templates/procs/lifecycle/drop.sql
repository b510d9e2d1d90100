-- Drops a view's table and its definition. Refused while another view reads it.
PROCEDURE drop(IN in_mview_id BIGINT)
BEGIN
  DECLARE v_role TEXT;
  DECLARE v_draft_id INT;
  {{template "enter"}}
  CALL _lock_family(in_mview_id);
  SELECT role INTO v_role FROM mview WHERE mview_id = in_mview_id;
  IF v_role = 'HELPER' THEN
    CALL _require_view(in_mview_id);
  END IF;
  CALL _check_unread(in_mview_id, FALSE);
  each_draft: LOOP
    SELECT MIN(IFNULL(r.owner_id, r.mview_id)) INTO v_draft_id
    FROM mview_table t JOIN mview r ON r.mview_id = t.mview_id WHERE t.source_mview_id = in_mview_id;
    CALL _drop(IFNULL(v_draft_id, in_mview_id));
    IF v_draft_id IS NULL THEN
      LEAVE each_draft;
    END IF;
  END LOOP;
  CALL _leave();
END
