-- Returns a view's SELECT as a result set.
PROCEDURE get_sql(IN in_mview_id BIGINT)
BEGIN
  SELECT get_sql(in_mview_id) AS `sql`;
END
