-- Registers an INCREMENTAL view that serves another, through add_view. It stays out of the user's schema, and is
-- enabled, refreshed and dropped with its owner. Leaves the id in LAST_INSERT_ID().
PROCEDURE create_helper(IN in_owner_id BIGINT)
BEGIN
  DECLARE v_id, v_owner_id INT;
  {{template "enter"}}
  CALL _edit(in_owner_id, 'INCREMENTAL');
  SELECT IFNULL(owner_id, mview_id) INTO v_owner_id FROM mview WHERE mview_id = in_owner_id;
  CALL _register(NULL, NULL, 'INCREMENTAL', 'HELPER', v_id);
  UPDATE mview SET owner_id = v_owner_id WHERE mview_id = v_id;
  CALL _leave();
END
