-- A change log for each logged table.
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
  purged_to_uow_id BIGINT NOT NULL DEFAULT 0 COMMENT 'committed before rows and gaps up to it are deleted'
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
