-- Finds the sets of sources whose logs go beyond in_from and beyond in_to, the reason of a gap after in_from that
-- concerns the view, and the last change of a key after in_from.
PROCEDURE _survey(IN in_mview_id INT, IN in_plan_id INT, IN in_from BIGINT, IN in_to BIGINT,
                  OUT out_after_from BIGINT UNSIGNED, OUT out_after_to BIGINT UNSIGNED, OUT out_gap TEXT, OUT out_key_uow_id BIGINT)
BEGIN
  SELECT BIT_OR((IFNULL(l.head_uow_id, v.log_head_uow_id) > in_from) << t.position),
         BIT_OR((IFNULL(l.head_uow_id, v.log_head_uow_id) > in_to) << t.position),
         MAX(IF(IFNULL(l.purged_to_uow_id, v.log_purged_to_uow_id) > in_from AND IFNULL(l.head_uow_id, v.log_head_uow_id) > in_from,
                CONCAT('the log of ', t.table_schema, '.', t.table_name, ' has been purged past transaction ', in_from), NULL))
  INTO out_after_from, out_after_to, out_gap
  FROM mview_table t LEFT JOIN mvlog_state l ON l.log_id = t.log_id LEFT JOIN mview v ON v.mview_id = t.source_mview_id
  WHERE t.mview_id = in_mview_id;
  IF out_after_from AND out_gap IS NULL THEN
    SELECT SUBSTRING(MIN(IF(g.kind = 'KEY', NULL, CONCAT(LPAD(g.uow_id, 20, '0'), g.reason))), 21), MAX(IF(g.kind = 'KEY', g.uow_id, NULL))
    INTO out_gap, out_key_uow_id
    FROM mview_table t JOIN mvlog_gaps g ON g.log_id = t.log_id AND g.uow_id > in_from
    WHERE t.mview_id = in_mview_id AND (g.kind <> 'COLUMN' OR EXISTS (
      SELECT 1 FROM plan_source s WHERE s.plan_id = in_plan_id AND s.position = t.position
        AND LOCATE(LOWER(_quote(g.column_name)), LOWER(s.used_columns))));
  END IF;
END
