-- How each aggregate is kept up to date. internal/aggregate describes the columns and is the source of the rows.
CREATE TABLE IF NOT EXISTS {{schema}}.aggregate_rule (
  rule_id INT NOT NULL PRIMARY KEY,
  expr_type VARCHAR(32) NOT NULL,
  needs VARCHAR(16) NOT NULL,
  call_text TEXT NOT NULL,
  input TEXT NULL,
  counts VARCHAR(16) NULL,
  counted TEXT NULL,
  counted_type VARCHAR(32) NULL,
  final TEXT NOT NULL
) {{template "catalog"}};

CREATE TABLE IF NOT EXISTS {{schema}}.aggregate_state (
  rule_id INT NOT NULL,
  name VARCHAR(16) NOT NULL,
  definition TEXT NULL,
  per_row TEXT NULL,
  per_value TEXT NULL,
  combine TEXT NOT NULL,
  operator CHAR(1) NULL,
  PRIMARY KEY (rule_id, name)
) {{template "catalog"}};

START TRANSACTION;
DELETE FROM {{schema}}.aggregate_rule WHERE rule_id >= 0;
DELETE FROM {{schema}}.aggregate_state WHERE rule_id >= 0;
{{- range $id, $rule := aggregates}}
INSERT INTO {{schema}}.aggregate_rule VALUES ({{$id}}, {{string .Type}}, {{string .Needs}}, {{text .Call}},
  {{text .Input}}, {{text .Counts}}, {{text .Counted}}, {{text .CountedType}},
  {{text .Final}});
{{- range .States}}
INSERT INTO {{schema}}.aggregate_state VALUES ({{$id}}, {{string .Name}}, {{text .Definition}},
  {{text .PerRow}}, {{text .PerValue}}, {{text .Combine}}, {{text .Operator}});
{{- end}}
{{- end}}
COMMIT;
