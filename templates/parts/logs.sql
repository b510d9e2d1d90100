{{/* Picks the table in_schema.in_table, both folded, in information_schema, whose own comparisons ignore case on MariaDB. */}}
{{define "is table"}}TABLE_SCHEMA = in_schema AND TABLE_NAME = in_table
    AND CAST(_fold(TABLE_SCHEMA) AS BINARY) = CAST(in_schema AS BINARY) AND CAST(_fold(TABLE_NAME) AS BINARY) = CAST(in_table AS BINARY){{end}}
