-- Commits an error as a view's last; a helper's counts as its owner's. It raises none of its own, as that would hide it.
PROCEDURE _record_failure(IN in_mview_id INT, IN in_started DATETIME(6), IN in_error TEXT)
BEGIN
  DECLARE EXIT HANDLER FOR SQLEXCEPTION {{template "rollback"}};
  CALL _begin();
  SELECT MAX(IFNULL(owner_id, mview_id)) INTO in_mview_id FROM mview WHERE mview_id = in_mview_id;
  CALL _record_history(in_mview_id, in_started, NULL, NULL, NULL, NULL, in_error);
  UPDATE mview SET last_error = in_error, failures = failures + 1, failed_at = UTC_TIMESTAMP(6), refreshes = refreshes + 1
  WHERE mview_id = in_mview_id;
  CALL _begin();
END
