{{/* The server's own limit on the tables of one join. */}}
{{define "maxSources"}}61{{end}}

{{/* Bytes in one expression or join condition, and in the query of a COMPLETE view. */}}
{{define "maxExpression"}}65535{{end}}
{{define "maxQuery"}}1048576{{end}}

{{/* Views on top of each other. */}}
{{define "maxStack"}}64{{end}}

{{/* Rows that a build writes in one transaction. A large commit would hold up other sessions' commits. */}}
{{define "chunkRows"}}50000{{end}}

{{/* Below this many pending log rows a refresh never chooses to rebuild. */}}
{{define "alwaysIncremental"}}10000{{end}}

{{/* Log rows that a refresh counts before it estimates the rest. */}}
{{define "sampleRows"}}50000{{end}}

{{define "historyLength"}}100{{end}}
