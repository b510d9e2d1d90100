-- Declares a view's UNIQUE and KEY indexes, or the one at in_position, each after in_verb; NULL if there is none.
FUNCTION _index_clauses(in_mview_id INT, in_plan_id INT, in_position INT, in_verb TEXT) RETURNS LONGTEXT
READS SQL DATA
BEGIN
  DECLARE v_type, v_alias TEXT;
  DECLARE v_list, v_clauses LONGTEXT;
  DECLARE indexes CURSOR FOR
    SELECT expr_type, alias, expr FROM mview_expr
    WHERE mview_id = in_mview_id AND expr_type IN ('UNIQUE', 'KEY') AND position = IFNULL(in_position, position) ORDER BY position;
  OPEN indexes;
  each_index: LOOP
    {{fetch "indexes" "v_type, v_alias, v_list" "each_index"}}
    SET v_clauses = CONCAT_WS(', ', v_clauses, {{sql `${in_verb}${v_type} ${_quote(v_alias)} (${_index_columns(in_plan_id, v_alias, v_list, v_type = 'KEY')})`}});
  END LOOP;
  RETURN v_clauses;
END
