-- Plans the side tables, and the table fv$turns, in which values that are new to a group or gone from it add to totals.
PROCEDURE _plan_side_tables(IN in_plan_id INT)
BEGIN
  DECLARE v_store TEXT;
  DECLARE v_columns, v_totals LONGTEXT;
  DECLARE stores CURSOR FOR SELECT DISTINCT store FROM plan_key WHERE plan_id = in_plan_id AND store <> 'groups' ORDER BY store;
  SELECT GROUP_CONCAT(name, ' ', definition SEPARATOR ', ') INTO v_totals FROM plan_state WHERE plan_id = in_plan_id AND per_value IS NOT NULL;
  IF v_totals IS NOT NULL THEN
    SELECT delta_columns INTO v_columns FROM plan WHERE plan_id = in_plan_id;
    CALL _add_step(in_plan_id, 'MERGE', {{sql `CREATE TEMPORARY TABLE fv$turns (${v_columns}, ${v_totals}) ENGINE=InnoDB`}});
  END IF;
  OPEN stores;
  each_store: LOOP
    {{fetch "stores" "v_store" "each_store"}}
    CALL _plan_side_table(in_plan_id, v_store);
  END LOOP;
END
