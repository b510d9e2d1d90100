-- Plans to put the view's rows for some groups into fv$out with a weight. The first such step also makes that table.
PROCEDURE _plan_output(IN in_mview_id INT, IN in_plan_id INT, IN in_phase TEXT, IN in_weight INT, IN in_groups LONGTEXT)
BEGIN
  DECLARE v_names, v_results LONGTEXT;
  SELECT GROUP_CONCAT(IF(stage = 'OUTPUT', CONCAT('c', n), NULL) ORDER BY n SEPARATOR ', '),
         GROUP_CONCAT('o.', IF(stage = 'RESULT', _quote(alias), NULL) ORDER BY n SEPARATOR ', ')
  INTO v_names, v_results FROM plan_column WHERE plan_id = in_plan_id;
  IF in_phase <> 'AFTER' THEN
    CALL _add_step(in_plan_id, in_phase, _out_table(in_plan_id));
  END IF;
  CALL _add_step(in_plan_id, in_phase, CONCAT({{sql `INSERT INTO fv$out (w, ${v_names}) `}},
    _output_query(in_mview_id, CONCAT(in_weight, ', '), {{fill "in_groups" "groups" "v_results"}})));
END
