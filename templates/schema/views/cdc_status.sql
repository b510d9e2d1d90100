-- Whether flexcdc is running, its position, its lag and its last error. The lag is NULL if it has never run.
CREATE OR REPLACE SQL SECURITY INVOKER VIEW {{schema}}.cdc_status AS
SELECT l.running, r.process, r.started_at, p.binlog_file, p.binlog_position, p.gtid_set, p.last_uow_id,
       IF(p.stamp = 0, NULL, GREATEST(
         0,
         UNIX_TIMESTAMP(NOW(6)) - UNIX_TIMESTAMP(COALESCE(p.behind_since, IF(l.running AND r.last_error IS NULL, NOW(6), p.written_at))),
         (SELECT COALESCE(UNIX_TIMESTAMP() - UNIX_TIMESTAMP(MIN(signal_time)) - 1, 0) FROM {{schema}}.mview_signal WHERE uow_id IS NULL)
       )) AS lag_seconds,
       r.last_error, r.last_error_time
FROM {{schema}}.cdc_position p
CROSS JOIN {{schema}}.cdc_process r
CROSS JOIN (SELECT IS_USED_LOCK({{schema}}._lock_name('flexcdc')) IS NOT NULL AS running) l;
