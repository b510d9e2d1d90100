-- Stores the statement for the commonest change: to one inner source, while the others can be read in place.
PROCEDURE _plan_quiet_statements(IN in_mview_id INT, IN in_plan_id INT)
BEGIN
  DECLARE v_position INT;
  DECLARE v_plain, v_netted LONGTEXT;
  DECLARE sources CURSOR FOR SELECT position FROM mview_table WHERE mview_id = in_mview_id AND join_kind IN ('FIRST', 'INNER', 'UNION');
  OPEN sources;
  each_source: LOOP
    {{fetch "sources" "v_position" "each_source"}}
    SET v_plain = _change_text(in_plan_id, v_position, {{text "<<after>>"}}, {{text "<<upto>>"}}, FALSE),
        v_netted = _change_text(in_plan_id, v_position, {{text "<<after>>"}}, {{text "<<upto>>"}}, TRUE);
    SET v_plain = _matched_statement(in_mview_id, in_plan_id, v_position, v_plain, 0),
        v_netted = _matched_statement(in_mview_id, in_plan_id, v_position, v_netted, 0);
    UPDATE plan_source SET quiet_statement = v_plain, quiet_netted_statement = v_netted WHERE plan_id = in_plan_id AND position = v_position;
  END LOOP;
END
