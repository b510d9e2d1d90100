-- Each view with every log under it, through other views too.
CREATE OR REPLACE SQL SECURITY INVOKER VIEW {{schema}}.mview_source_logs AS
WITH RECURSIVE below (mview_id, log_id, source_mview_id) AS (
  SELECT mview_id, log_id, source_mview_id FROM {{schema}}.mview_table
  UNION
  SELECT b.mview_id, t.log_id, t.source_mview_id FROM below b JOIN {{schema}}.mview_table t ON t.mview_id = b.source_mview_id)
SELECT b.mview_id, MAX(l.head_uow_id) AS head_uow_id, MAX(l.expired_to_uow_id) AS expired_to_uow_id
FROM below b JOIN {{schema}}.mvlog_state l ON l.log_id = b.log_id GROUP BY b.mview_id;

-- A row for each view. lag_seconds is the age of the oldest logged transaction that the view has not reached, 0 if
-- none of its tables has changed, and for a view with no uow_id the time since it was filled.
CREATE OR REPLACE SQL SECURITY INVOKER VIEW {{schema}}.mview_status AS
SELECT m.mview_id, m.mview_schema, m.mview_name, m.refresh_type,
  CASE WHEN NOT m.enabled THEN 'DISABLED' WHEN m.last_error IS NOT NULL THEN 'FAILING' WHEN o.paused THEN 'PAUSED'
       WHEN m.dirty OR m.stale_reason IS NOT NULL THEN 'NEEDS REBUILD' ELSE 'ENABLED' END AS state,
  m.refreshed_to_uow_id, m.computed_to_uow_id,
  CASE WHEN m.refreshed_to_uow_id IS NULL THEN TIMESTAMPDIFF(MICROSECOND, m.refreshed_at, UTC_TIMESTAMP(6)) / 1000000
       WHEN l.head_uow_id > m.refreshed_to_uow_id THEN GREATEST(0, TIMESTAMPDIFF(MICROSECOND, '1970-01-01', UTC_TIMESTAMP(6)) / 1000000 - (
         SELECT UNIX_TIMESTAMP(u.commit_time) FROM {{schema}}.mview_uow u WHERE u.uow_id > m.refreshed_to_uow_id ORDER BY u.uow_id LIMIT 1))
       ELSE 0 END AS lag_seconds,
  m.last_method, IFNULL(m.stale_reason, m.last_reason) AS last_reason, m.last_error, m.refreshed_at, o.target_lag,
  m.enabled AND IFNULL(l.expired_to_uow_id > m.refreshed_to_uow_id, FALSE) AS holds_back_purge,
  {{schema}}._worker_of(m.mview_id, NULL) AS worker,
  (SELECT CONCAT('a primary key on ', MIN(CONCAT(t.table_schema, '.', t.table_name)), ' would keep its writers from ever waiting')
   FROM {{schema}}.mview f JOIN {{schema}}.mview_table t ON t.mview_id = f.mview_id
   JOIN {{schema}}.plan_source s ON s.plan_id = f.plan_id AND s.position = t.position
   WHERE m.mview_id IN (f.mview_id, f.owner_id) AND t.log_id IS NOT NULL AND s.key_parts IS NULL) AS advice
FROM {{schema}}.mview m JOIN {{schema}}.mview_option o ON o.mview_id = m.mview_id
LEFT JOIN {{schema}}.mview_source_logs l ON l.mview_id = m.mview_id
WHERE m.role = 'VIEW';
