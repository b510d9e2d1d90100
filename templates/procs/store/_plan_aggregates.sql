-- Chooses the rule of each aggregate, and lists the running totals and the keys of the side tables that it needs.
PROCEDURE _plan_aggregates(IN in_mview_id INT, IN in_plan_id INT)
BEGIN
  DECLARE v_n, v_groups INT;
  DECLARE aggregates CURSOR FOR SELECT n FROM plan_column WHERE plan_id = in_plan_id AND stage = 'RESULT' AND expr_type <> 'GROUP' ORDER BY n;
  INSERT INTO plan_key (plan_id, store, n, name, delta_expr, definition, data_type, nullable, key_bytes)
  SELECT plan_id, 'groups', n, alias, CONCAT('k', n), definition, data_type, nullable, key_bytes
  FROM plan_column WHERE plan_id = in_plan_id AND stage = 'RESULT' AND expr_type = 'GROUP';
  SET v_groups = ROW_COUNT();
  IF v_groups = 0 THEN
    -- Without GROUP BY, all rows are in the one group with this key.
    INSERT INTO plan_key VALUES (in_plan_id, 'groups', 0, 'fv$all', 'k0', 'tinyint', 'tinyint', FALSE, 1);
  END IF;
  -- A group must show a spelling of its key that one of its rows still has, so spellings are counted like values.
  CALL _plan_store_keys(in_plan_id, 'spellings', NULL, TRUE);
  OPEN aggregates;
  each_aggregate: LOOP
    {{fetch "aggregates" "v_n" "each_aggregate"}}
    CALL _plan_aggregate(in_plan_id, v_n, v_groups > 0);
  END LOOP;
END
