-- Selects the columns of a view's table, after in_extra, from a query that gives its groups, and applies HAVING.
FUNCTION _output_query(in_mview_id INT, in_extra TEXT, in_groups LONGTEXT) RETURNS LONGTEXT
READS SQL DATA
BEGIN
  DECLARE v_columns, v_having LONGTEXT;
  SELECT GROUP_CONCAT(IF({{template "isOutput"}}, CONCAT(IF(expr_type = 'EXPRESSION', CONCAT(expr, ' AS '), ''), _quote(alias)), NULL)
                      ORDER BY position, part SEPARATOR ', '),
         GROUP_CONCAT(IF(expr_type = 'HAVING', CONCAT('(', expr, ')'), NULL) ORDER BY position SEPARATOR ' AND ')
  INTO v_columns, v_having FROM mview_expr WHERE mview_id = in_mview_id;
  RETURN CONCAT('SELECT ', in_extra, v_columns, '\nFROM (', in_groups, ') AS grouped', IFNULL(CONCAT('\nWHERE ', v_having), ''));
END
