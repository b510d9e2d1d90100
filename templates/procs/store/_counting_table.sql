-- Lays out the keys of a table that counts. Keys that are short and never NULL are its primary key. Otherwise it gets a
-- row number, and an index on as much of its keys as fits. out_hint forces the index that finds a key.
PROCEDURE _counting_table(IN in_plan_id INT, IN in_store TEXT, IN in_primary LONGTEXT,
                          OUT out_numbered BOOLEAN, OUT out_keys LONGTEXT, OUT out_hint TEXT)
BEGIN
  DECLARE v_parts LONGTEXT;
  DECLARE v_fits BOOLEAN;
  DECLARE v_budget INT;
  SELECT SUM(key_bytes) <= {{template "indexBytes"}} AND COUNT(key_bytes) = COUNT(*) AND COUNT(*) <= 16, MAX(nullable),
         ({{template "indexBytes"}} - 512) DIV GREATEST(1, LEAST(16, IFNULL(SUM(key_bytes > 32), 0)))
  INTO v_fits, out_numbered, v_budget FROM plan_key WHERE plan_id = in_plan_id AND store = in_store;
  SELECT GROUP_CONCAT(part ORDER BY n SEPARATOR ', ') INTO v_parts FROM (
    SELECT n, _index_part(name, data_type, key_bytes, IF(v_fits, {{template "indexBytes"}}, v_budget)) AS part
    FROM plan_key WHERE plan_id = in_plan_id AND store = in_store AND key_bytes IS NOT NULL ORDER BY n LIMIT 16) parts;
  SET out_numbered = out_numbered OR NOT IFNULL(v_fits, FALSE);
  IF out_numbered THEN
    SET out_keys = {{sql `fv$row BIGINT NOT NULL AUTO_INCREMENT INVISIBLE, ${_key_clauses('fv$row', in_primary)}${IFNULL(CONCAT(', KEY fv$find (', v_parts, ')'), '')}`}},
        out_hint = IF(v_parts IS NULL, '', 'FORCE INDEX (fv$find)');
  ELSEIF in_primary <=> v_parts OR in_primary IS NULL THEN
    SET out_keys = _key_clauses(v_parts, NULL), out_hint = 'FORCE INDEX (PRIMARY)';
  ELSE
    SET out_keys = _key_clauses(v_parts, in_primary), out_hint = 'FORCE INDEX (fv$key)';
  END IF;
END
