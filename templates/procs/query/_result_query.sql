-- An INCREMENTAL view's query over in_from, up to and including its GROUP BY.
FUNCTION _result_query(in_mview_id INT, in_from LONGTEXT) RETURNS LONGTEXT
READS SQL DATA
BEGIN
  DECLARE v_columns, v_groups LONGTEXT;
  SELECT GROUP_CONCAT(IFNULL(_call_text(expr_type, expr), expr), IF(expr_type = 'STAR', '', CONCAT(' AS ', _quote(alias))) ORDER BY n SEPARATOR ', '),
         GROUP_CONCAT(IF(expr_type = 'GROUP', n, NULL) ORDER BY n SEPARATOR ', ')
  INTO v_columns, v_groups
  FROM (SELECT ROW_NUMBER() OVER (ORDER BY position, part) AS n, expr_type, expr, alias FROM mview_expr e
        WHERE mview_id = in_mview_id AND {{template "isResult"}}
          AND NOT EXISTS (SELECT 1 FROM mview_expr p WHERE p.mview_id = e.mview_id AND p.position = e.position AND p.part = 1 AND e.part = 0)) result;
  RETURN CONCAT('SELECT ', v_columns, '\n', in_from, IFNULL(CONCAT('\nGROUP BY ', v_groups), ''));
END
