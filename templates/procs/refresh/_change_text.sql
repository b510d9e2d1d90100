-- A source's log over (in_from, in_to] as a table reference, weighted by fv$w. Netted, it holds no row that came and
-- went, nor an update of columns that the view does not use. A DECIMAL weight can turn an unsigned value negative.
FUNCTION _change_text(in_plan_id INT, in_position INT, in_from TEXT, in_to TEXT, in_netted BOOLEAN) RETURNS LONGTEXT
READS SQL DATA
BEGIN
  DECLARE c_no_merge TEXT DEFAULT {{template "noMerge"}};
  DECLARE v_change, v_columns, v_identity LONGTEXT;
  SELECT {{sql `(SELECT ${logged_columns}, CAST(l.dml_type AS DECIMAL) AS fv$w FROM ${log_table} AS l WHERE l.uow_id > ${in_from} AND l.uow_id <= ${in_to}${IF(unmerged, c_no_merge, '')})`}},
         used_columns, identity, in_netted AND nettable
  INTO v_change, v_columns, v_identity, in_netted FROM plan_source WHERE plan_id = in_plan_id AND position = in_position;
  RETURN IF(in_netted, {{sql `(SELECT ${v_columns}, SUM(l.fv$w) AS fv$w FROM ${v_change} AS l GROUP BY ${v_identity} HAVING SUM(l.fv$w) <> 0)`}}, v_change);
END
