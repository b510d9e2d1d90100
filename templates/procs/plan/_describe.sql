-- Gives the rows of one stage of plan_column the types of the columns of the same names in a table.
PROCEDURE _describe(IN in_plan_id INT, IN in_stage TEXT, IN in_schema TEXT, IN in_table TEXT)
BEGIN
  INSERT INTO plan_column (plan_id, stage, n, part, data_type, definition, nullable, digits, scale, key_bytes, has_spellings)
  SELECT p.plan_id, p.stage, p.n, p.part, c.data_type, {{template "columnDefinition"}},
         c.is_nullable = 'YES', c.numeric_precision, c.numeric_scale, {{template "keyBytes"}},
         c.data_type = 'json' OR c.data_type REGEXP 'char|text' AND c.collation_name NOT REGEXP '(0900|nopad)_bin$'
  FROM information_schema.columns c
  JOIN plan_column p ON p.plan_id = in_plan_id AND p.stage = in_stage AND p.alias = CONVERT(c.column_name USING utf8mb4) COLLATE utf8mb4_bin
  WHERE c.table_schema = in_schema AND c.table_name = in_table
  ON DUPLICATE KEY UPDATE {{range $i, $c := list "data_type" "definition" "nullable" "digits" "scale" "key_bytes" "has_spellings"}}{{if $i}}, {{end}}{{$c}} = VALUES({{$c}}){{end}};
END
