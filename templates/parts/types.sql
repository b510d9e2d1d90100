{{/* The type of a schema, table or column name. */}}
{{define "name"}}VARCHAR(64){{end}}

{{/* Ends every CREATE TABLE of the catalog. */}}
{{define "catalog"}}ENGINE=InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin{{end}}
