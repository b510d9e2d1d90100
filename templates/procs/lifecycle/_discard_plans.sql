-- Drops the tables and rows of a view's plans but the one in force, whose leftovers from its build go too. Nothing
-- goes while a RENAME is unsettled, since any of them may turn out to be in force.
PROCEDURE _discard_plans(IN in_mview_id INT)
BEGIN
  DECLARE v_plan_id INT;
  DECLARE v_in_force BOOLEAN;
  DECLARE v_tables LONGTEXT;
  DECLARE plans CURSOR FOR
    SELECT p.plan_id, p.plan_id <=> m.plan_id FROM plan p JOIN mview m ON m.mview_id = p.mview_id
    WHERE p.mview_id = in_mview_id AND NOT m.renaming
      AND NOT EXISTS (SELECT 1 FROM mview t WHERE t.mview_schema = m.next_schema AND t.mview_name = m.next_name AND t.renaming);
  CALL _begin();
  OPEN plans;
  each_plan: LOOP
    {{fetch "plans" "v_plan_id, v_in_force" "each_plan"}}
    SELECT GROUP_CONCAT(_quote(table_name)) INTO v_tables FROM information_schema.tables
    WHERE table_schema = DATABASE() AND table_name LIKE CONCAT('fv$p', v_plan_id, '\\_', IF(v_in_force, 'old', '%'));
    IF v_tables IS NOT NULL THEN
      CALL _run({{sql `DROP TABLE IF EXISTS ${v_tables}`}});
      CALL _begin();
    END IF;
    IF NOT v_in_force THEN
      {{- range list "plan_batch" "plan_function" "plan_source" "plan_used" "plan_conjunct" "plan_walk" "plan_column" "plan_key" "plan_state" "plan_step" "plan"}}
      DELETE FROM {{.}} WHERE plan_id = v_plan_id;
      {{- end}}
      CALL _begin();
    END IF;
  END LOOP;
END
