-- Deletes rows of mview_uow up to in_uow_id. It keeps the newest, and the first that each view lacks, which gives its lag.
PROCEDURE _purge_units(IN in_uow_id BIGINT)
BEGIN
  DECLARE v_from BIGINT DEFAULT 0;
  DECLARE v_kept, v_newest BIGINT;
  SELECT COALESCE(MAX(uow_id), 0) INTO v_newest FROM mview_uow;
  SET in_uow_id = LEAST(in_uow_id, v_newest - 1);
  WHILE v_from <= in_uow_id DO
    SELECT COALESCE(MIN((SELECT MIN(u.uow_id) FROM mview_uow u WHERE u.uow_id > v.refreshed_to_uow_id)), v_newest) INTO v_kept
    FROM mview v WHERE v.enabled AND (SELECT MIN(u.uow_id) FROM mview_uow u WHERE u.uow_id > v.refreshed_to_uow_id) >= v_from;
    CALL _delete_in_batches({{sql `mview_uow WHERE uow_id BETWEEN ${v_from} AND ${LEAST(in_uow_id, v_kept - 1)} ORDER BY uow_id`}});
    SET v_from = v_kept + 1;
  END WHILE;
END
