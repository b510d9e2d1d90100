{{- $operand := `[\w$\x60.]+(?:\s*[-+*]\s*[\w$\x60.]+)*` -}}
-- Records a conjunct with the sources that it names: those without which the server refuses it. One that cannot be
-- read outside its place, for a name that is ambiguous there, is left out and narrows no slice. So is one that
-- a merged derived table would mislead.
PROCEDURE _add_conjunct(IN in_mview_id INT, IN in_plan_id INT, IN in_owner INT, IN in_conjunct LONGTEXT)
adding: BEGIN
  DECLARE v_scope, v_names BIGINT UNSIGNED DEFAULT 0;
  DECLARE v_without INT DEFAULT 63;
  DECLARE v_tables LONGTEXT;
  DECLARE v_error TEXT;
  DECLARE v_unmerged BOOLEAN;
  SELECT MAX(unmerged) INTO v_unmerged FROM plan_source WHERE plan_id = in_plan_id;
  SELECT BIT_OR(1 << position) INTO v_scope FROM mview_table
  WHERE mview_id = in_mview_id AND (position = in_owner OR join_kind NOT IN ('SEMI', 'ANTI') AND (in_owner = 0 OR position < in_owner));
  IF in_conjunct REGEXP {{template "readsInstant"}} AND v_unmerged THEN
    LEAVE adding;
  END IF;
  WHILE v_without IS NOT NULL DO
    SELECT GROUP_CONCAT(_source_text(t.table_schema, t.table_name, s.used_columns, NULL), ' AS ', _quote(t.alias)) INTO v_tables
    FROM mview_table t JOIN plan_source s ON s.plan_id = in_plan_id AND s.position = t.position
    WHERE t.mview_id = in_mview_id AND v_scope >> t.position & 1 AND t.position <> v_without;
    CALL _try_query({{sql `SELECT 1 FROM ${IFNULL(v_tables, 'DUAL')} WHERE ${in_conjunct}`}}, v_error);
    IF v_error IS NOT NULL AND v_without = 63 THEN
      LEAVE adding;
    ELSEIF v_error IS NOT NULL THEN
      SET v_names = v_names | 1 << v_without;
    END IF;
    SELECT MAX(position) INTO v_without FROM mview_table WHERE mview_id = in_mview_id AND v_scope >> position & 1 AND position < v_without;
  END WHILE;
  INSERT INTO plan_conjunct (plan_id, n, owner, names, rejects_null, conjunct)
  SELECT in_plan_id, COUNT(*) + 1, in_owner, v_names,
         REPLACE(_mask(in_conjunct), '''', '0') REGEXP {{string (print `^` $operand `\s*(?:[<>!]?=|<>|<|>)\s*` $operand `$`)}}, in_conjunct
  FROM plan_conjunct WHERE plan_id = in_plan_id;
END
