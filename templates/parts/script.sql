{{/* What the install and uninstall scripts share. Outside a routine there is no IF and no SIGNAL, so they decide with
variables and prepared statements. */}}

{{/* Saves the session's settings and reads the catalog's format into @fv$format, which is NULL if there is no install. */}}
{{define "script start" -}}
SET @fv$old_mode = @@session.sql_mode, @fv$old_client = @@session.character_set_client,
    @fv$old_results = @@session.character_set_results, @fv$old_collation = @@session.collation_connection;
SET NAMES utf8mb4;
SET SESSION sql_mode = '{{strictMode}}';
SET @fv$format = NULL, @fv$refusal = NULL;
SET @fv$sql = IF(EXISTS (SELECT 1 FROM information_schema.tables WHERE table_schema = {{string schemaName}} AND table_name = 'catalog_format'),
  {{printf "SELECT COALESCE(MAX(version), 0) INTO @fv$format FROM %s.catalog_format" schema | string}}, 'DO 0');
{{template "script run"}}
SET @fv$refusal = IF(@fv$format > {{catalogFormat}},
  CONCAT('Refused: the catalog has format ', @fv$format, ' and this older script knows only format {{catalogFormat}}'), NULL);
{{- end}}

{{define "script run" -}}
PREPARE fv$script FROM @fv$sql;
EXECUTE fv$script;
DEALLOCATE PREPARE fv$script;
{{- end}}

{{/* Stops the script if @fv$refusal is set. The text has no comma, at which the server would cut it. */}}
{{define "script gate" -}}
-- A refusal is raised as a bad sql_mode. A client that goes on after errors then finds its session read-only.
SET @fv$sql = IF(@fv$refusal IS NULL, 'DO 0', 'SET SESSION TRANSACTION READ ONLY');
{{template "script run"}}
SET SESSION sql_mode = COALESCE(@fv$refusal, @@session.sql_mode);
{{- end}}

{{define "script end" -}}
SET @fv$sql = IF(@fv$refusal IS NULL, 'COMMIT', 'SET SESSION TRANSACTION READ WRITE');
{{template "script run"}}
SET SESSION sql_mode = @fv$old_mode, character_set_client = @fv$old_client,
    character_set_results = @fv$old_results, collation_connection = @fv$old_collation;
SET SESSION sql_mode = COALESCE(@fv$refusal, @@session.sql_mode);
{{- end}}

{{/* Whether the install's schema holds anything. */}}
{{define "schema in use" -}}
(EXISTS (SELECT 1 FROM information_schema.tables WHERE table_schema = {{string schemaName}})
   OR EXISTS (SELECT 1 FROM information_schema.routines WHERE routine_schema = {{string schemaName}} AND routine_name <> '_install_probe')
   OR EXISTS (SELECT 1 FROM information_schema.events WHERE event_schema = {{string schemaName}}))
{{- end}}
