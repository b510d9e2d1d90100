-- Takes a table out of a disabled view. An unknown alias is no error.
PROCEDURE remove_table(IN in_mview_id BIGINT, IN in_alias TEXT)
BEGIN
  DECLARE v_position INT;
  {{template "enter"}}
  CALL _edit(in_mview_id, NULL);
  SELECT MAX(position) INTO v_position FROM mview_table WHERE mview_id = in_mview_id AND LOWER(alias) = LOWER(in_alias);
  DELETE FROM mview_table WHERE mview_id = in_mview_id AND position = v_position;
  UPDATE mview_table SET position = position - 1 WHERE mview_id = in_mview_id AND position > NULLIF(v_position, 0) ORDER BY position;
  CALL _leave();
END
