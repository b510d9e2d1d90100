-- Writes the entry of a view's next refresh into its history. The caller then counts it in mview.refreshes.
PROCEDURE _record_history(IN in_mview_id INT, IN in_started DATETIME(6), IN in_uow_id BIGINT, IN in_rows BIGINT,
                          IN in_method TEXT, IN in_reason TEXT, IN in_error TEXT)
BEGIN
  REPLACE INTO mview_history (mview_id, slot, refresh_number, started_at, seconds, uow_id, input_rows, method, reason, error)
  SELECT mview_id, refreshes MOD {{template "historyLength"}}, refreshes + 1, in_started,
         TIMESTAMPDIFF(MICROSECOND, in_started, UTC_TIMESTAMP(6)) / 1e6, in_uow_id, in_rows, in_method, in_reason, in_error
  FROM mview WHERE mview_id = in_mview_id;
END
