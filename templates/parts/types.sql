{{/* The type of a schema, table or column name. */}}
{{define "name"}}VARCHAR(64){{end}}

{{/* Ends every CREATE TABLE of the catalog. */}}
{{define "catalog"}}ENGINE=InnoDB ROW_FORMAT=DYNAMIC CHARACTER SET utf8mb4 COLLATE utf8mb4_bin{{end}}

{{/* Conditions on mview_expr. */}}
{{define "isIndex"}}expr_type IN ('PRIMARY', 'UNIQUE', 'KEY'){{end}}
{{define "isResult"}}expr_type NOT IN ('WHERE', 'HAVING', 'EXPRESSION', 'PRIMARY', 'UNIQUE', 'KEY'){{end}}
{{define "isOutput"}}expr_type NOT IN ('WHERE', 'HAVING', 'STAR', 'PRIMARY', 'UNIQUE', 'KEY') AND NOT hidden{{end}}
{{define "needsSecondPass"}}(hidden OR expr_type IN ('HAVING', 'EXPRESSION')){{end}}

{{/* The views m, with their options o, that are refreshed in the background. */}}
{{define "scheduledViews" -}}
mview_option o JOIN mview m ON m.mview_id = o.mview_id WHERE o.target_lag IS NOT NULL AND NOT o.paused AND m.enabled
{{- end}}

{{/* The phases of the plan p that apply a change to the view m, but for THIN, which only deletions need. The changed
     rows of a view with groups are worked out only for its log. */}}
{{define "applyPhases"}}IF(p.shape = 'GROUPS' AND m.log_name IS NULL, 'MERGE', 'BEFORE,MERGE,AFTER,NET,REMOVE,ADD'){{end}}
