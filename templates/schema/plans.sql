-- A plan is one build of a view: its statements, and the tables fv$p<plan_id>_*. A rebuild makes a new plan.
CREATE TABLE IF NOT EXISTS {{schema}}.plan (
  plan_id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  mview_id INT NOT NULL,
  marker VARCHAR(64) NOT NULL COMMENT 'a column comment that tells the table of this plan from any other',
  shape ENUM('COMPLETE', 'ROWS', 'GROUPS', 'GROUPS_THEN_ROWS') NOT NULL,
  sql_mode TEXT NOT NULL,
  built_to_uow_id BIGINT NULL,
  built_rows BIGINT NULL,
  build_reason TEXT NULL,
  started_at DATETIME(6) NOT NULL,
  keyless_until_uow_id BIGINT NULL COMMENT 'the last change of a key that the view has not passed yet',
  has_pending BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'the table for computed changes exists',
  reads_views BOOLEAN NOT NULL DEFAULT FALSE,
  delta_columns MEDIUMTEXT NULL COMMENT 'the layout of fv$delta and of the pending table',
  delta_names MEDIUMTEXT NULL,
  delta_negated MEDIUMTEXT NULL,
  delta_statement LONGTEXT NULL COMMENT 'adds weighted rows of the join to fv$delta',
  fill_statement LONGTEXT NULL COMMENT 'the same where every weight is 1',
  direct_statement LONGTEXT NULL COMMENT 'merges the log into the view with no fv$delta',
  KEY (mview_id)
) {{template "catalog"}};

-- The ends of the batches that have been computed but not applied.
CREATE TABLE IF NOT EXISTS {{schema}}.plan_batch (
  plan_id INT NOT NULL,
  to_uow_id BIGINT NOT NULL,
  PRIMARY KEY (plan_id, to_uow_id)
) {{template "catalog"}};

-- The stored functions that the view calls, as they were when it was built.
CREATE TABLE IF NOT EXISTS {{schema}}.plan_function (
  plan_id INT NOT NULL,
  function_schema {{template "name"}} NOT NULL,
  function_name {{template "name"}} NOT NULL,
  created DATETIME NOT NULL,
  body CHAR(64) NULL COMMENT 'a digest',
  PRIMARY KEY (plan_id, function_schema, function_name)
) {{template "catalog"}};

-- How to read each source, in place, from its log or as a slice.
CREATE TABLE IF NOT EXISTS {{schema}}.plan_source (
  plan_id INT NOT NULL,
  position INT NOT NULL,
  log_table TEXT NULL,
  row_estimate BIGINT NULL,
  used_columns MEDIUMTEXT NULL,
  logged_columns MEDIUMTEXT NULL COMMENT 'used_columns, selected from the log',
  identity MEDIUMTEXT NULL COMMENT 'groups rows whose used columns have the same bytes',
  nettable BOOLEAN NOT NULL DEFAULT TRUE,
  unmerged BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'must not be read through a merged derived table',
  match_condition MEDIUMTEXT NULL,
  quiet_statement LONGTEXT NULL COMMENT 'the whole term of an inner source, while the others are quiet',
  quiet_netted_statement LONGTEXT NULL,
  indexes MEDIUMTEXT NULL,
  key_parts TEXT NULL COMMENT 'NULL if rows cannot be told apart by a key',
  key_columns TEXT NULL,
  slice_columns MEDIUMTEXT NULL COMMENT 'used_columns and the key',
  logged_slice_columns MEDIUMTEXT NULL,
  PRIMARY KEY (plan_id, position)
) {{template "catalog"}};

-- The columns of each source that the view uses.
CREATE TABLE IF NOT EXISTS {{schema}}.plan_used (
  plan_id INT NOT NULL,
  position INT NOT NULL,
  ordinal INT NOT NULL,
  column_name {{template "name"}} NOT NULL,
  data_type VARCHAR(64) NOT NULL,
  key_bytes BIGINT NULL,
  joins BOOLEAN NOT NULL DEFAULT FALSE,
  PRIMARY KEY (plan_id, position, ordinal)
) {{template "catalog"}};

-- The top-level conjuncts of ON and WHERE.
CREATE TABLE IF NOT EXISTS {{schema}}.plan_conjunct (
  plan_id INT NOT NULL,
  n INT NOT NULL,
  owner INT NOT NULL COMMENT 'the position whose ON it is; 0 for WHERE',
  names BIGINT UNSIGNED NOT NULL COMMENT 'the set of sources that it names',
  rejects_null BOOLEAN NOT NULL,
  conjunct MEDIUMTEXT NOT NULL,
  PRIMARY KEY (plan_id, n)
) {{template "catalog"}};

-- For a change of the driver: the order in which to slice, and what narrows each slice. Step 0 is the change itself.
CREATE TABLE IF NOT EXISTS {{schema}}.plan_walk (
  plan_id INT NOT NULL,
  driver INT NOT NULL,
  step INT NOT NULL,
  position INT NOT NULL,
  parent INT NULL,
  lineage BIGINT UNSIGNED NOT NULL COMMENT 'the set of slices that this one needs, itself included',
  narrowing MEDIUMTEXT NOT NULL,
  decides BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'in the last step of an optional driver: its ON names no other source than this parent',
  PRIMARY KEY (plan_id, driver, step)
) {{template "catalog"}};

-- Typed things of a plan. RESULT: a column of the query, before HAVING. OUTPUT: a column of the view's table.
-- ARGUMENT: from part 1, an aggregate's arguments as its side table counts them; part 0 is the first as a number.
CREATE TABLE IF NOT EXISTS {{schema}}.plan_column (
  plan_id INT NOT NULL,
  stage ENUM('RESULT', 'OUTPUT', 'ARGUMENT') NOT NULL,
  n INT NOT NULL,
  part INT NOT NULL DEFAULT 0,
  alias {{template "name"}} NULL,
  expr_type VARCHAR(32) NULL,
  expr LONGTEXT NULL,
  data_type VARCHAR(64) NULL,
  definition MEDIUMTEXT NULL,
  nullable BOOLEAN NULL,
  digits INT NULL,
  scale INT NULL,
  key_bytes BIGINT NULL COMMENT 'NULL if no index can hold it',
  has_spellings BOOLEAN NULL COMMENT 'different bytes can compare equal',
  rule_id INT NULL,
  input MEDIUMTEXT NULL COMMENT 'what the running totals of the aggregate add up',
  final LONGTEXT NULL COMMENT 'its value after a change',
  store VARCHAR(32) NULL COMMENT 'the side table that counts its values',
  arguments MEDIUMTEXT NULL COMMENT 'of the aggregate, over that side table',
  PRIMARY KEY (plan_id, stage, n, part)
) {{template "catalog"}};

-- The key columns of each table that counts: the groups, and the side tables.
CREATE TABLE IF NOT EXISTS {{schema}}.plan_key (
  plan_id INT NOT NULL,
  store VARCHAR(32) NOT NULL,
  n INT NOT NULL,
  name {{template "name"}} NOT NULL,
  delta_expr MEDIUMTEXT NOT NULL,
  definition MEDIUMTEXT NOT NULL,
  data_type VARCHAR(64) NOT NULL,
  nullable BOOLEAN NOT NULL,
  key_bytes BIGINT NULL,
  PRIMARY KEY (plan_id, store, n)
) {{template "catalog"}};

-- The running totals of each aggregate; aggregate_state describes the columns.
CREATE TABLE IF NOT EXISTS {{schema}}.plan_state (
  plan_id INT NOT NULL,
  name {{template "name"}} NOT NULL,
  store VARCHAR(32) NULL,
  definition TEXT NULL,
  per_row TEXT NULL,
  per_value TEXT NULL,
  combine TEXT NOT NULL,
  operator CHAR(1) NULL,
  PRIMARY KEY (plan_id, name)
) {{template "catalog"}};

-- The statements that write a view's tables, in order.
CREATE TABLE IF NOT EXISTS {{schema}}.plan_step (
  plan_id INT NOT NULL,
  step INT NOT NULL,
  phase VARCHAR(16) NOT NULL,
  lenient BOOLEAN NOT NULL COMMENT 'evaluates the expressions of the view',
  statement LONGTEXT NOT NULL,
  PRIMARY KEY (plan_id, step)
) {{template "catalog"}};
