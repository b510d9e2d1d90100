-- An INCREMENTAL view's whole query over in_from.
FUNCTION _query(in_mview_id INT, in_from LONGTEXT) RETURNS LONGTEXT
READS SQL DATA
BEGIN
  DECLARE v_second_pass INT;
  DECLARE v_query LONGTEXT DEFAULT _result_query(in_mview_id, in_from);
  SELECT COUNT(*) INTO v_second_pass FROM mview_expr WHERE mview_id = in_mview_id AND {{template "needsSecondPass"}};
  RETURN IF(v_second_pass, _output_query(in_mview_id, '', v_query), v_query);
END
