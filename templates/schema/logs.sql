-- A change log for each logged table. flexcdc reads the first six columns from the binlog, by position.
CREATE TABLE IF NOT EXISTS {{schema}}.mvlogs (
  log_id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  table_schema {{template "name"}} NOT NULL,
  table_name {{template "name"}} NOT NULL,
  mvlog_name {{template "name"}} NOT NULL,
  active_flag BOOLEAN NOT NULL DEFAULT TRUE,
  is_remote BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'the table is on another server',
  UNIQUE KEY (table_schema, table_name)
) {{template "catalog"}};

-- How far each log reaches, so that a refresh with nothing to do reads no log.
CREATE TABLE IF NOT EXISTS {{schema}}.mvlog_state (
  log_id INT NOT NULL PRIMARY KEY,
  head_uow_id BIGINT NOT NULL DEFAULT 0 COMMENT 'the last transaction with a row or a gap',
  purged_to_uow_id BIGINT NOT NULL DEFAULT 0 COMMENT 'committed before rows and gaps up to it are deleted',
  expired_to_uow_id BIGINT NOT NULL DEFAULT 0 COMMENT 'how far the purge would go if no view held it back'
) {{template "catalog"}};

-- What a log could not capture. ROWS: any row may have changed. COLUMN: one column went, came, or changed its type,
-- collation, nullability or values. KEY: a primary or unique key came or went, but every row is accounted for.
CREATE TABLE IF NOT EXISTS {{schema}}.mvlog_gaps (
  log_id INT NOT NULL,
  uow_id BIGINT NOT NULL,
  kind ENUM('ROWS', 'COLUMN', 'KEY') NOT NULL,
  column_name {{template "name"}} NOT NULL DEFAULT '',
  reason TEXT NOT NULL,
  PRIMARY KEY (log_id, uow_id, kind, column_name)
) {{template "catalog"}};

-- Source transactions that changed a logged table, numbered in commit order.
CREATE TABLE IF NOT EXISTS {{schema}}.mview_uow (
  uow_id BIGINT NOT NULL PRIMARY KEY,
  commit_time TIMESTAMP(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6)
) {{template "catalog"}};

-- Watermarks. A session inserts a row; flexcdc sets uow_id when it has logged all that came before that row.
CREATE TABLE IF NOT EXISTS {{schema}}.mview_signal (
  signal_id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  signal_time TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
  uow_id BIGINT NULL
) {{template "catalog"}};

-- One row: where flexcdc goes on. It is committed with the log rows before it.
CREATE TABLE IF NOT EXISTS {{schema}}.cdc_position (
  only_row TINYINT NOT NULL PRIMARY KEY DEFAULT 1,
  stamp BIGINT NOT NULL DEFAULT 0 COMMENT 'random, and new with each commit',
  awaited_stamp BIGINT NOT NULL DEFAULT 0 COMMENT 'if the binlog lacks the commit with this stamp, it is another binlog',
  binlog_file VARCHAR(512) NOT NULL DEFAULT '',
  binlog_position BIGINT UNSIGNED NOT NULL DEFAULT 0,
  gtid_set MEDIUMTEXT NULL,
  source_identity VARCHAR(64) NOT NULL DEFAULT '' COMMENT 'of the server that has binlog_file',
  server_id INT UNSIGNED NOT NULL DEFAULT 0 COMMENT 'of the server that this row was written on',
  last_uow_id BIGINT NOT NULL DEFAULT 0,
  last_gsn BIGINT NOT NULL DEFAULT 0,
  last_commit_microseconds BIGINT NOT NULL DEFAULT 0,
  behind_since TIMESTAMP(6) NULL COMMENT 'when the last transaction read was committed, if there was a backlog',
  written_at TIMESTAMP(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6) ON UPDATE CURRENT_TIMESTAMP(6)
) {{template "catalog"}};

-- One row: what flexcdc says of itself, outside the transaction that holds its work.
CREATE TABLE IF NOT EXISTS {{schema}}.cdc_process (
  only_row TINYINT NOT NULL PRIMARY KEY DEFAULT 1,
  pulse BIGINT NOT NULL DEFAULT 0 COMMENT 'goes up during long work',
  process VARCHAR(255) NULL,
  started_at TIMESTAMP NULL,
  last_error TEXT NULL COMMENT 'NULL once capture goes on again',
  last_error_time TIMESTAMP NULL
) {{template "catalog"}};

-- The tables that flexcdc watches, as they were at its position: the logged ones, and those that cascade to them.
CREATE TABLE IF NOT EXISTS {{schema}}.cdc_table (
  table_schema {{template "name"}} NOT NULL,
  table_name {{template "name"}} NOT NULL,
  state LONGTEXT NOT NULL COMMENT 'JSON',
  PRIMARY KEY (table_schema, table_name)
) {{template "catalog"}};

-- The binlog events of XA transactions that are prepared and not yet committed.
CREATE TABLE IF NOT EXISTS {{schema}}.cdc_prepared (
  stage_id BIGINT NOT NULL,
  step BIGINT NOT NULL,
  kind TINYINT UNSIGNED NOT NULL,
  server_id INT UNSIGNED NOT NULL,
  no_foreign_keys BOOLEAN NOT NULL,
  table_id BIGINT UNSIGNED NOT NULL,
  table_schema {{template "name"}} NOT NULL,
  table_name {{template "name"}} NOT NULL,
  label TEXT NOT NULL COMMENT 'of a savepoint, or of the transaction',
  data LONGBLOB NOT NULL,
  PRIMARY KEY (stage_id, step)
) {{template "catalog"}};
{{range list "cdc_position" "cdc_process"}}
-- Read first, since an INSERT would wait for a running flexcdc's open transaction.
SELECT COUNT(*) INTO @fv$rows FROM {{schema}}.{{.}};
INSERT INTO {{schema}}.{{.}} (only_row) SELECT 1 FROM DUAL WHERE @fv$rows = 0;
{{- end}}
