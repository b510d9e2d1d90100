-- Whether a view is enabled; NULL if there is no such view.
FUNCTION is_enabled(in_mview_id BIGINT) RETURNS BOOLEAN
READS SQL DATA
BEGIN
  DECLARE v_enabled BOOLEAN;
  SELECT MAX(enabled) INTO v_enabled FROM mview WHERE mview_id = in_mview_id;
  RETURN v_enabled;
END
