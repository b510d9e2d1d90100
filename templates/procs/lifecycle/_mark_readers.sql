-- Has the views that read a rebuilt view rebuilt too. They cannot be refreshing, as they would hold its lock.
PROCEDURE _mark_readers(IN in_mview_id INT)
BEGIN
  DECLARE v_reader_id INT;
  DECLARE v_reason TEXT;
  DECLARE readers CURSOR FOR SELECT DISTINCT mview_id FROM mview_table WHERE source_mview_id = in_mview_id;
  SELECT IF(role = 'HELPER', last_reason, CONCAT(mview_schema, '.', mview_name, ' was rebuilt: ', last_reason)) INTO v_reason
  FROM mview WHERE mview_id = in_mview_id;
  OPEN readers;
  each_reader: LOOP
    {{fetch "readers" "v_reader_id" "each_reader"}}
    UPDATE mview SET stale_reason = v_reason WHERE mview_id = v_reader_id AND enabled;
  END LOOP;
END
