-- Lists the key of a side table: the group's key, the arguments of the aggregate in_n, and, if in_by_bytes, a digest of
-- those arguments that have spellings. For a NULL in_n it is the group's key that is digested, if any of it needs that.
PROCEDURE _plan_store_keys(IN in_plan_id INT, IN in_store TEXT, IN in_n INT, IN in_by_bytes BOOLEAN)
BEGIN
  DECLARE v_parts LONGTEXT;
  SELECT GROUP_CONCAT(_digest_part(IF(in_n IS NULL, CONCAT('k', n), alias), data_type, key_bytes) ORDER BY n, part SEPARATOR ', ') INTO v_parts
  FROM plan_column WHERE plan_id = in_plan_id AND has_spellings AND in_by_bytes
    AND IF(in_n IS NULL, stage = 'RESULT' AND expr_type = 'GROUP', stage = 'ARGUMENT' AND n = in_n AND part > 0);
  IF in_n IS NOT NULL OR v_parts IS NOT NULL THEN
    INSERT INTO plan_key (plan_id, store, n, name, delta_expr, definition, data_type, nullable, key_bytes)
    SELECT plan_id, in_store, n, delta_expr, delta_expr, definition, data_type, nullable, key_bytes
    FROM plan_key WHERE plan_id = in_plan_id AND store = 'groups'
    UNION ALL
    SELECT plan_id, in_store, 10000 + part, CONCAT('v', part), alias, definition, data_type, expr_type = 'SORT' AND nullable, key_bytes
    FROM plan_column WHERE plan_id = in_plan_id AND stage = 'ARGUMENT' AND n = in_n AND part > 0
    UNION ALL
    SELECT in_plan_id, in_store, 20000, 'spelling', _digest(v_parts), 'binary(16)', 'binary', FALSE, 16 FROM DUAL WHERE v_parts IS NOT NULL;
  END IF;
END
