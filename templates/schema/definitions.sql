-- A row for each view: its name, the session settings that it is evaluated under, and how far it is refreshed.
CREATE TABLE IF NOT EXISTS {{schema}}.mview (
  mview_id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  mview_schema {{template "name"}} NOT NULL,
  mview_name {{template "name"}} NOT NULL,
  refresh_type ENUM('INCREMENTAL', 'COMPLETE') NOT NULL,
  role ENUM('VIEW', 'DRAFT', 'HELPER') NOT NULL DEFAULT 'VIEW',
  owner_id INT NULL COMMENT 'of a helper',
  next_schema {{template "name"}} NULL,
  next_name {{template "name"}} NULL COMMENT 'the name that a draft or a rename aims at',
  time_zone VARCHAR(64) NULL,
  div_precision_increment INT NULL,
  lc_time_names VARCHAR(16) NULL,
  default_week_format INT NULL,
  enabled BOOLEAN NOT NULL DEFAULT FALSE,
  plan_id INT NULL,
  refreshed_to_uow_id BIGINT NULL,
  computed_to_uow_id BIGINT NULL,
  dirty BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'set first and cleared last in a transaction; if committed, half of it was',
  renaming BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'a RENAME TABLE may have run that the catalog does not show yet',
  stale_reason TEXT NULL COMMENT 'why the next refresh must rebuild',
  log_name {{template "name"}} NULL COMMENT 'the log of the view itself, kept for a feed or for views that read it',
  log_head_uow_id BIGINT NOT NULL DEFAULT 0,
  log_purged_to_uow_id BIGINT NOT NULL DEFAULT 0,
  log_purged_to_gsn BIGINT NOT NULL DEFAULT 0,
  refreshes BIGINT NOT NULL DEFAULT 0,
  refreshed_at DATETIME(6) NULL COMMENT 'UTC',
  computed_at DATETIME(6) NULL COMMENT 'UTC',
  last_method ENUM('INCREMENTAL', 'REBUILD') NULL,
  last_reason TEXT NULL,
  last_error TEXT NULL,
  failures INT NOT NULL DEFAULT 0 COMMENT 'in a row',
  failed_at DATETIME(6) NULL COMMENT 'UTC',
  UNIQUE KEY (mview_schema, mview_name),
  KEY (owner_id)
) {{template "catalog"}};

-- What a view reads, in join order: logged tables and other views. A position is also a bit in a set of sources.
CREATE TABLE IF NOT EXISTS {{schema}}.mview_table (
  mview_id INT NOT NULL,
  position INT NOT NULL,
  table_schema {{template "name"}} NOT NULL,
  table_name {{template "name"}} NOT NULL,
  alias {{template "name"}} NOT NULL,
  join_kind ENUM('FIRST', 'INNER', 'LEFT', 'SEMI', 'ANTI', 'UNION') NOT NULL,
  join_on MEDIUMTEXT NULL,
  join_using MEDIUMTEXT NULL,
  log_id INT NULL,
  source_mview_id INT NULL,
  PRIMARY KEY (mview_id, position),
  KEY (log_id),
  KEY (source_mview_id)
) {{template "catalog"}};

-- A view's columns, conditions and indexes. The query of a COMPLETE view has the type SELECT. A * has the type STAR,
-- and while the view is enabled its columns follow it as parts 1 and up.
CREATE TABLE IF NOT EXISTS {{schema}}.mview_expr (
  mview_id INT NOT NULL,
  position INT NOT NULL,
  part INT NOT NULL DEFAULT 0,
  expr_type VARCHAR(32) NOT NULL,
  expr LONGTEXT NOT NULL,
  alias {{template "name"}} NOT NULL,
  hidden BOOLEAN NOT NULL DEFAULT FALSE,
  PRIMARY KEY (mview_id, position, part)
) {{template "catalog"}};

-- A view's options; set_option describes them.
CREATE TABLE IF NOT EXISTS {{schema}}.mview_option (
  mview_id INT NOT NULL PRIMARY KEY,
  target_lag DOUBLE NULL,
  apply_interval DOUBLE NULL,
  paused BOOLEAN NOT NULL DEFAULT FALSE,
  pause_on_start BOOLEAN NOT NULL DEFAULT FALSE,
  memory_weight DOUBLE NOT NULL DEFAULT 1,
  mv_preferred_exec_node {{template "name"}} NULL,
  feed BOOLEAN NOT NULL DEFAULT FALSE,
  into_schema {{template "name"}} NULL,
  into_table {{template "name"}} NULL,
  into_statement MEDIUMTEXT NULL,
  retention DOUBLE NULL
) {{template "catalog"}};

-- The last {{template "historyLength"}} refreshes of each view that did work or failed, in a ring.
CREATE TABLE IF NOT EXISTS {{schema}}.mview_history (
  mview_id INT NOT NULL,
  slot INT NOT NULL,
  refresh_number BIGINT NOT NULL,
  started_at DATETIME(6) NOT NULL COMMENT 'UTC',
  seconds DOUBLE NOT NULL,
  uow_id BIGINT NULL,
  input_rows BIGINT NULL COMMENT 'log rows read; for a rebuild, rows or groups loaded',
  method ENUM('INCREMENTAL', 'REBUILD') NULL,
  reason TEXT NULL,
  error TEXT NULL,
  PRIMARY KEY (mview_id, slot)
) {{template "catalog"}};

-- Processes that have run background refreshes. One is alive while it holds its named lock.
CREATE TABLE IF NOT EXISTS {{schema}}.mview_worker (
  worker {{template "name"}} NOT NULL PRIMARY KEY,
  lock_name VARCHAR(64) NOT NULL
) {{template "catalog"}};
