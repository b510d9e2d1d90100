-- The name that users know a view by. A helper goes by its owner's.
FUNCTION _title(in_mview_id INT) RETURNS TEXT
READS SQL DATA
BEGIN
  DECLARE v_title TEXT;
  SELECT MAX(IF(o.role = 'DRAFT', CONCAT(o.next_schema, '.', o.next_name), CONCAT(o.mview_schema, '.', o.mview_name))) INTO v_title
  FROM mview m JOIN mview o ON o.mview_id = IFNULL(m.owner_id, m.mview_id) WHERE m.mview_id = in_mview_id;
  RETURN v_title;
END
