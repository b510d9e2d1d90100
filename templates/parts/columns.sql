{{/* Facts of a row c of information_schema.columns. */}}

{{/* information_schema shows an emoji in a label as ?, so such an ENUM or SET becomes text. */}}
{{define "columnDefinition" -}}
CONCAT(IF(c.data_type IN ('enum', 'set') AND c.column_type LIKE '%?%', CONCAT('varchar(', GREATEST(c.character_maximum_length, 64), ')'),
          CONVERT(c.column_type USING utf8mb4)), IFNULL(CONCAT(' COLLATE ', CONVERT(c.collation_name USING utf8mb4)), ''))
{{- end}}

{{/* The room that the column takes in an index; NULL if no index can hold it. */}}
{{define "keyBytes" -}}
CASE WHEN c.data_type REGEXP 'json|geom|point|linestring|polygon|vector' THEN NULL
     WHEN c.data_type REGEXP 'text|blob' THEN GREATEST(c.character_octet_length, 4000)
     WHEN c.data_type REGEXP 'char|binary' THEN NULLIF(c.character_octet_length, 0)
     ELSE 32 END
{{- end}}

{{/* What the keys of one InnoDB index may take, less a margin. */}}
{{define "indexBytes"}}3000{{end}}

{{/* Numbers the rows that _copies gives, from 1. */}}
{{define "copyNumber"}}'((fv$blocks.fv$nth - 1) * 65536 + fv$copies.fv$nth)'{{end}}

{{/* Matches SQL that can tell the instant of a TIMESTAMP from its local time. */}}
{{define "readsInstant"}}'(?i)UNIX_TIMESTAMP|TIME[[:space:]]+ZONE'{{end}}

{{/* Keeps the server from merging a derived table into its reader. */}}
{{define "noMerge"}}' LIMIT 9223372036854775807'{{end}}
