-- Refuses to go to a transaction at which a view that this one reads does not stand. A source that stands at none is
-- refused too if in_anchored, and otherwise reported.
PROCEDURE _check_sources(IN in_mview_id INT, IN in_uow_id BIGINT, IN in_anchored BOOLEAN, OUT out_unanchored BOOLEAN)
BEGIN
  DECLARE v_source_id INT;
  SELECT MAX(s.refreshed_to_uow_id IS NULL), MAX(IF(IFNULL(s.refreshed_to_uow_id <> in_uow_id, in_anchored), s.mview_id, NULL))
  INTO out_unanchored, v_source_id FROM mview_table t JOIN mview s ON s.mview_id = t.source_mview_id WHERE t.mview_id = in_mview_id;
  IF v_source_id IS NOT NULL THEN
    CALL _fail(CONCAT('A view that it reads is not at uow_id ', in_uow_id, ': ', _title(v_source_id)));
  END IF;
END
