-- Compares a view with its query as of the view's own uow_id, also under live writes, and raises an error if they
-- differ. A view with no uow_id is compared with the query as of now. Sums of inexact numbers may differ in their last digits.
PROCEDURE verify(IN in_mview_id BIGINT)
BEGIN
  DECLARE c_create TEXT DEFAULT 'CREATE TEMPORARY TABLE fv$delta (fv$row BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY) ENGINE=InnoDB AS ';
  DECLARE v_views, v_type, v_table, v_stale TEXT;
  DECLARE v_id, v_plan_id INT;
  DECLARE v_uow_id BIGINT;
  {{template "enter"}}
  CALL _lock_stack(in_mview_id, v_views);
  WHILE v_views <> '' DO
    SET v_id = SUBSTRING_INDEX(v_views, ',', 1), v_views = SUBSTRING(v_views, CHAR_LENGTH(v_id) + 2);
    SELECT MAX(refresh_type), MAX(_qualify(mview_schema, mview_name)), MAX(plan_id), MAX(refreshed_to_uow_id),
           MAX(IF(enabled, stale_reason, 'it is not enabled'))
    INTO v_type, v_table, v_plan_id, v_uow_id, v_stale FROM mview WHERE mview_id = v_id AND in_mview_id IN (mview_id, owner_id);
    IF v_stale IS NOT NULL THEN
      CALL _fail(CONCAT('Cannot verify ', _title(v_id), ': ', v_stale));
    ELSEIF v_type IS NOT NULL THEN
      CALL _use_settings(v_id);
      DROP TEMPORARY TABLE IF EXISTS fv$delta;
      IF v_type = 'COMPLETE' THEN
        CALL _evaluate(CONCAT(c_create, get_sql(v_id)));
      ELSE
        CALL _read_at(v_id, v_plan_id, v_uow_id, NULL, CONCAT(c_create, _query(v_id, {{text "<<from>>"}})));
      END IF;
      CALL _weigh_tables(v_plan_id, v_table, v_plan_id, 'fv$delta');
      CALL _compare(v_id, v_plan_id);
      DROP TEMPORARY TABLE fv$delta, fv$out;
    END IF;
  END WHILE;
  CALL _leave();
END
