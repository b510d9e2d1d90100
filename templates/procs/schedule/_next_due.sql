{{- $age := "TIMESTAMPDIFF(MICROSECOND, %s, UTC_TIMESTAMP(6)) / 1e6" -}}
-- The most overdue view that is not in the list in_passed, and its mode. If in_only_id is given, only that one counts.
-- A view with changes is due early enough for a refresh like its last to end within target_lag. One with no uow_id is
-- due when its rows are that old. After each failure in a row a view waits twice as long, from 1 to 256 seconds.
PROCEDURE _next_due(IN in_passed TEXT, IN in_only_id INT, OUT out_mview_id INT, OUT out_mode TEXT)
BEGIN
  DECLARE CONTINUE HANDLER FOR NOT FOUND SET out_mview_id = NULL;
  SELECT mview_id, IF(apply_overdue >= 0, 'BOTH', 'COMPUTE') INTO out_mview_id, out_mode FROM (
    SELECT m.mview_id,
      CASE WHEN m.refreshed_to_uow_id IS NULL THEN {{printf $age "m.refreshed_at"}} - o.target_lag
           WHEN l.head_uow_id > m.refreshed_to_uow_id OR m.dirty OR m.stale_reason IS NOT NULL
           THEN {{printf $age "m.refreshed_at"}} - IFNULL(o.apply_interval, o.target_lag * 0.8 - IFNULL(h.seconds, 0)) END AS apply_overdue,
      IF(o.apply_interval IS NOT NULL AND l.head_uow_id > m.computed_to_uow_id AND m.stale_reason IS NULL,
         {{printf $age "m.computed_at"}} - o.target_lag, NULL) AS compute_overdue
    FROM mview_option o JOIN mview m ON m.mview_id = o.mview_id
    LEFT JOIN mview_source_logs l ON l.mview_id = m.mview_id
    LEFT JOIN mview_history h ON h.mview_id = m.mview_id AND h.slot = (m.refreshes - 1) MOD {{template "historyLength"}} AND h.method = 'INCREMENTAL'
    WHERE o.target_lag IS NOT NULL AND NOT o.paused AND m.enabled AND m.mview_id = IFNULL(in_only_id, m.mview_id) AND NOT FIND_IN_SET(m.mview_id, in_passed)
      AND (m.refresh_type = 'COMPLETE' OR {{template "capturing"}})
      AND (m.failures = 0 OR {{printf $age "m.failed_at"}} >= 1 << LEAST(m.failures - 1, 8))) scheduled
  WHERE apply_overdue >= 0 OR compute_overdue >= 0
  ORDER BY GREATEST(IFNULL(apply_overdue, 0), IFNULL(compute_overdue, 0)) DESC LIMIT 1;
END
