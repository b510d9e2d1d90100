-- Drops every view, as an uninstall does.
PROCEDURE drop_all()
BEGIN
  DECLARE v_id INT;
  {{template "enter"}}
  each_view: LOOP
    -- Readers go before what they read.
    SELECT MAX(m.mview_id) INTO v_id FROM mview m
    WHERE m.role <> 'HELPER' AND NOT EXISTS (SELECT 1 FROM mview_table t WHERE t.source_mview_id = m.mview_id);
    IF v_id IS NULL THEN
      LEAVE each_view;
    END IF;
    CALL _drop(v_id);
  END LOOP;
  CALL _leave();
END
